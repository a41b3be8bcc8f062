"""How a node is set up. `napoleon serve` fills this in from its flags and `NAPOLEON_*` variables."""

import os
from collections.abc import Awaitable, Callable
from dataclasses import dataclass, field
from ipaddress import IPv4Network, IPv6Network, ip_network
from pathlib import Path
from typing import Any
from zoneinfo import ZoneInfo, ZoneInfoNotFoundError

from napoleon.protocol.limits import SILENCE_SECONDS
from napoleon.runtime.errors import StartupError


@dataclass(frozen=True)
class Settings:
    host: str = "127.0.0.1"
    port: int = 8080
    data_dir: Path | None = None
    redis_url: str | None = field(default=None, repr=False)
    timezone: str = "UTC"
    invite: str | None = field(default=None, repr=False)
    solver_processes: int | None = None
    trusted_proxies: tuple[str, ...] = ()
    allowed_origins: tuple[str, ...] = ()
    rate_limits: bool = True
    web_dir: Path | None = None
    prepare_dailies: bool = True
    silence_seconds: float = SILENCE_SECONDS
    workers: int = 1
    gather_metrics: Callable[[], Awaitable[list[Any]]] | None = None
    """In one of several workers: gives the metrics of them all."""

    def __post_init__(self) -> None:
        # Found out now, before anything is started.
        self.zone()
        self.proxy_networks()

    def zone(self) -> ZoneInfo:
        try:
            return ZoneInfo(self.timezone)
        except (ZoneInfoNotFoundError, ValueError, OSError):
            raise StartupError(
                f"{self.timezone!r} is not a time zone; use a name such as Europe/Paris"
            ) from None

    def proxy_networks(self) -> list[IPv4Network | IPv6Network]:
        try:
            listed = (part for entry in self.trusted_proxies for part in entry.replace(",", " ").split())
            return [ip_network(proxy, strict=False) for proxy in listed]
        except ValueError as error:
            raise StartupError(f"--trusted-proxy: {error}") from None

    def solver_size(self) -> int:
        # At least two, so that one long search does not hold up everyone else's.
        return self.solver_processes or max(2, min(4, ((os.cpu_count() or 1) - 1) // self.workers))
