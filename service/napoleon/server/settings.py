"""How a node is set up. `napoleon serve` fills this in from its flags and `NAPOLEON_*` variables."""

import os
import re
from collections.abc import Awaitable, Callable
from dataclasses import dataclass, field
from ipaddress import IPv4Network, IPv6Network, ip_network
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit
from zoneinfo import ZoneInfo, ZoneInfoNotFoundError

from napoleon.protocol.limits import SILENCE_SECONDS
from napoleon.runtime.errors import StartupError

ARCHIVE_AFTER_SECONDS = 30 * 24 * 3600

# The path goes into pages and headers as it is, so it holds nothing that would need escaping.
_PATH = re.compile(r"(/[A-Za-z0-9_~-][A-Za-z0-9._~-]*)*")
_HOST = re.compile(r"[a-z0-9._-]+|[0-9a-f:.]+")
_DEFAULT_PORTS = {"http": 80, "https": 443}
_LOOPBACK = ("127.0.0.0/8", "::1")


def _public_url(text: str) -> str:
    """The URL as a browser spells it, with no slash at the end."""
    try:
        url = urlsplit(text.strip())
        host, path = (url.hostname or "").encode("idna").decode(), url.path.rstrip("/")
        port = "" if url.port in (None, _DEFAULT_PORTS[url.scheme]) else f":{url.port}"
        extras = url.query or url.fragment or "@" in url.netloc
        if url.scheme in _DEFAULT_PORTS and _HOST.fullmatch(host) and _PATH.fullmatch(path) and not extras:
            return f"{url.scheme}://{f'[{host}]' if ':' in host else host}{port}{path}"
    except (ValueError, KeyError):
        pass
    raise StartupError(
        "--public-url must look like https://example.org or https://example.org/solitaire, "
        "with only letters, digits and -._~ in its path"
    )


@dataclass(frozen=True)
class Settings:
    host: str = "127.0.0.1"
    port: int = 8080
    public_url: str | None = None
    """The address that people use, such as `https://example.org/solitaire`. It never ends in a slash."""
    data_dir: Path | None = None
    redis_url: str | None = field(default=None, repr=False)
    embedded: bool = False
    """The Redis is the data folder's own, even if a worker is given its URL."""
    replicas: int | None = None
    """How many of Redis's replicas must have a write. None asks for one, on each shard that has any."""
    max_memory: int | None = None
    """The embedded Redis's ceiling in bytes. None suits it to the machine."""
    archive_url: str | None = field(default=None, repr=False)
    archive_after: float | None = ARCHIVE_AFTER_SECONDS
    """How many seconds a stream stays quiet before it is archived. None archives nothing."""
    backup_dir: Path | None = None
    backup_keep: int = 14
    timezone: str = "UTC"
    invite: str | None = field(default=None, repr=False)
    invite_only: bool = False
    """New players need a code even though there is no shared one."""
    bots: bool = True
    """If false, a bot needs an invite that was made for a bot."""
    holds: bool = True
    """Whether a suspect daily attempt is kept out of the tables until a moderator releases it."""
    house_bots: bool = True
    """Whether a bot of the server's own races a player who finds no other match."""
    puzzles: int = 100
    """How many puzzles of each variant are made from the solver's lines in idle time."""
    solver_processes: int | None = None
    trusted_proxies: tuple[str, ...] = ()
    """If empty, a proxy on this machine is trusted. `none` trusts nobody."""
    allowed_origins: tuple[str, ...] = ()
    rate_limits: bool = True
    web_dir: Path | None = None
    prepare_dailies: bool = True
    silence_seconds: float = SILENCE_SECONDS
    workers: int = 1
    gather_metrics: Callable[[], Awaitable[list[Any]]] | None = None
    """In one of several workers: gives the metrics of them all."""

    def __post_init__(self) -> None:
        # Bad values are refused here, before anything is started.
        self.zone()
        if self.replicas and self.embedded:
            raise StartupError("--replicas needs --redis-url, since the embedded Redis has no replica")
        self.proxy_networks()
        object.__setattr__(self, "public_url", _public_url(self.public_url) if self.public_url else None)

    @property
    def base_path(self) -> str:
        """The path of the public URL, such as `/solitaire`; empty at a site's root."""
        return urlsplit(self.public_url or "").path

    @property
    def public_origin(self) -> str | None:
        """The public URL without its path, as in a browser's `Origin` header."""
        return self.public_url and self.public_url.removesuffix(self.base_path)

    def zone(self) -> ZoneInfo:
        try:
            return ZoneInfo(self.timezone)
        except (ZoneInfoNotFoundError, ValueError, OSError):
            raise StartupError(
                f"{self.timezone!r} is not a time zone; use a name such as Europe/Paris"
            ) from None

    def proxy_networks(self) -> list[IPv4Network | IPv6Network]:
        try:
            listed = " ".join(self.trusted_proxies).replace(",", " ").split() or _LOOPBACK
            return [ip_network(proxy, strict=False) for proxy in listed if proxy != "none"]
        except ValueError as error:
            raise StartupError(f"--trusted-proxy: {error}") from None

    def solver_size(self) -> int:
        # At least two, so that one long search does not hold up everyone else's.
        return self.solver_processes or max(2, min(4, ((os.cpu_count() or 1) - 1) // self.workers))
