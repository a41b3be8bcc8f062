"""From a Redis URL to redis-py connections, with every hidden retry and timeout turned off."""

from collections.abc import Callable
from typing import Any, cast
from urllib.parse import urlsplit

import hiredis
from redis.asyncio.connection import AbstractConnection, Connection, parse_url

from napoleon.runtime.errors import StartupError

Argument = str | bytes | int
pack_command = cast(Callable[[tuple[Argument, ...]], bytes], hiredis.pack_command)

Address = tuple[str, int] | None
"""A cluster node, or None for the server that the URL names."""


def _whole(url: str) -> str:
    """A bare `/`, `?` or `#` in a password would make part of it pass for the host, which is logged."""
    parts = urlsplit(url)
    if parts.netloc and "@" in parts.path + parts.query + parts.fragment:
        raise ValueError
    return url


class Endpoint:
    def __init__(self, url: str) -> None:
        try:
            self._options: dict[str, Any] = dict(parse_url(_whole(url.strip())))
            self._connection_class = self._options.pop("connection_class", Connection)
            self.connection(None)
        except Exception:
            # The cause may quote the URL, and so its password.
            raise StartupError(
                "the Redis URL is not valid; it looks like redis://[:PASSWORD@]HOST:PORT, rediss://… or "
                "unix:///PATH, with special characters in the password percent-encoded"
            ) from None

    @property
    def host(self) -> str:
        return str(self._options.get("host", "localhost"))

    def label(self, address: Address = None) -> str:
        """A name for logs, without credentials."""
        host, port = address or (self.host, self._options.get("port", 6379))
        return str(self._options.get("path") or f"{host}:{port}")

    def explain(self, error: BaseException) -> str:
        """An error as text for logs. A server may echo a command that it refuses, password included."""
        text = str(error).partition(", with args beginning with")[0] or type(error).__name__
        password = self._options.get("password")
        return text.replace(password, "***") if password else text

    def connection(self, address: Address) -> AbstractConnection:
        options = self._options | {"socket_timeout": None, "protocol": 2, "decode_responses": False}
        if address:
            options["host"], options["port"] = address
        connection: AbstractConnection = self._connection_class(**options)
        return connection
