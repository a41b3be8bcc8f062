from collections.abc import Callable
from importlib.metadata import version

from aiohttp import web

from napoleon.protocol.reactions import REACTIONS
from napoleon.protocol.service import Info
from napoleon.server.core import Core

_VERSION = version("napoleon-solitaire")


def install_info(core: Core, notices: Callable[[], dict[str, str | None]]) -> None:
    """`notices` gives what the host has written, by field."""
    settings = core.settings

    @core.api.route("/v1/info")
    async def info(request: web.Request) -> Info:
        return Info(
            _VERSION,
            core.clock(),
            settings.timezone,
            invite_required=bool(settings.invite) or settings.invite_only,
            bots=settings.bots,
            reactions=REACTIONS,
            **notices(),
        )
