"""The one table of what a host can do. The page and the command line both act through `Actions.run`."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from typing import Any, TypeVar

from napoleon.eventlog.projection import Projection
from napoleon.features.identity.players.model import Player
from napoleon.runtime.errors import Refusal
from napoleon.runtime.ids import random_id
from napoleon.server.core import Core
from napoleon.store.views.index import Index
from napoleon.store.views.views import Views

from .log import ACTION, Logged, Ordered, Refused


@dataclass(frozen=True)
class Order:
    text: str
    by: Player | None


Work = Callable[[Any, Order], Awaitable[str]]
"""Takes the subject and the order, and says in words what came of it."""
W = TypeVar("W", bound=Work)


@dataclass(frozen=True)
class Subject:
    """A kind of thing that actions are about."""

    kind: str
    find: Callable[[str, Player | None], Awaitable[Any]]
    """Gives what was typed for, which has an `id`. It refuses a moderator who may not act on that."""


@dataclass(frozen=True)
class Action:
    about: Subject | None
    work: Work
    on_page: bool


def _by_time(views: Views) -> Index:
    return Index(views, "actions", "by-time")


async def _project(views: Views, logged: Logged) -> None:
    await _by_time(views).add({logged.id: logged.at})


class Actions:
    def __init__(self, core: Core) -> None:
        self.table: dict[str, Action] = {}
        self._log = core.registry.add(ACTION)
        self._by_time = _by_time(
            core.add_projection(Projection(name="actions", version=1, source=ACTION, project=_project))
        )

    def add(self, name: str, about: Subject | None = None, *, on_page: bool = True) -> Callable[[W], W]:
        def register(work: W) -> W:
            self.table[name] = Action(about, work, on_page)
            return work

        return register

    async def run(self, name: str, typed: str = "", text: str = "", *, by: Player | None = None) -> str:
        """`by` is a moderator as just read from the store, or None for the command line."""
        action = self.table.get(name)
        if action is None:
            raise Refusal("bad_request", f"there is no such action; there are {', '.join(self.table)}")
        if by and not action.on_page:
            raise Refusal("forbidden", f"only the command line can do that: `napoleon admin {name}`")
        subject = await action.about.find(typed, by) if action.about else None
        kind = action.about.kind if action.about else "server"
        # Logged first, so that a crash can leave an entry without its deed, but never the reverse.
        entry = random_id()
        await self._log.execute(entry, Ordered(name, by.id if by else None, kind, subject and subject.id))
        try:
            return await action.work(subject, Order(text, by))
        except Refusal as refusal:
            if refusal.code != "unavailable":  # Otherwise it may have taken effect.
                await self._log.execute(entry, Refused())
            raise

    async def latest(self, offset: int, limit: int) -> list[Logged]:
        return await self._log.find_all(await self._by_time.highest(offset, limit))
