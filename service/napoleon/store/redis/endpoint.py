"""What a Redis URL says: the servers, the TLS settings, and the commands that log in."""

import asyncio
import ipaddress
import ssl
from collections.abc import Callable
from typing import Any, TypeVar, cast
from urllib.parse import urlsplit

import hiredis
from redis.asyncio.connection import Connection, SSLConnection, parse_url

from napoleon.runtime.errors import StartupError

Argument = str | bytes | int
Command = tuple[Argument, ...]
pack_command = cast(Callable[[Command], bytes], hiredis.pack_command)


def pack_template(start: Command, blanks: int) -> bytes:
    """A packed command whose last arguments are left to `%`, each as its length and its bytes."""
    packed = pack_command((*start, *[b""] * blanks)).replace(b"%", b"%%")
    return packed.removesuffix(b"$0\r\n\r\n" * blanks) + b"$%d\r\n%b\r\n" * blanks


Address = tuple[str, int] | None
"""A cluster node, or None for the server that the URL names."""

NO_SENTINEL = (
    "Redis Sentinel is not supported; name a Redis Cluster, or one Redis by a host name or a proxy that "
    "leads to its primary"
)
P = TypeVar("P", bound=asyncio.Protocol)


def _one_url_a_host(url: str) -> list[str]:
    parts = urlsplit(url)
    # A bare `/`, `?` or `#` in a password would make part of it pass for the host, which is logged.
    if parts.netloc and "@" in parts.path + parts.query + parts.fragment:
        raise ValueError
    login, at, hosts = parts.netloc.rpartition("@")
    if "," in hosts and not all(hosts.split(",")):
        raise ValueError
    return [url.replace(parts.netloc, login + at + host, 1) for host in hosts.split(",")]


class Endpoint:
    def __init__(self, url: str) -> None:
        if "sentinel" in url.partition(":")[0].lower():
            raise StartupError(NO_SENTINEL)
        try:
            each: list[dict[str, Any]] = [dict(parse_url(one)) for one in _one_url_a_host(url.strip())]
            self._options = options = each[0]
            # Never connected: redis-py only checks the URL's options, and builds the TLS context from them.
            connection = options.pop("connection_class", Connection)(**options)
        except Exception:
            # The cause may quote the URL, and so its password.
            raise StartupError(
                "the Redis URL is not valid; it looks like redis://[:PASSWORD@]HOST:PORT, rediss://… or "
                "unix:///PATH, with special characters in the password percent-encoded"
            ) from None
        self._tls = connection.ssl_context if isinstance(connection, SSLConnection) else None
        self.seeds = [(str(one.get("host", "localhost")), int(one.get("port", 6379))) for one in each]
        self.database_number = int(options.get("db", 0))
        self.channel_suffix = f"@{self.database_number}" if self.database_number else ""
        """Follows a key in the name of its channel, since all databases of one Redis share their channels."""
        self.host_names: dict[Address, str] = {}
        """The names that cluster nodes announce beside their addresses."""

    def label(self, address: Address = None) -> str:
        """A name for logs, without credentials."""
        addresses = [address] if address else self.seeds
        return str(self._options.get("path") or ",".join(f"{host}:{port}" for host, port in addresses))

    def explain(self, error: BaseException) -> str:
        """An error as text for logs. A server may echo a command that it refuses, password included."""
        text = str(error).partition(", with args beginning with")[0] or type(error).__name__
        password = self._options.get("password")
        return text.replace(password, "***") if password else text

    def login(self) -> list[Command]:
        user, password, name = map(self._options.get, ("username", "password", "client_name"))
        commands: list[Command] = []
        if user or password:
            commands.append(("AUTH", user, password or "") if user else ("AUTH", password or ""))
        if name:
            commands.append(("CLIENT", "SETNAME", name))
        if self.database_number:
            commands.append(("SELECT", self.database_number))
        return commands

    async def connect(self, address: tuple[str, int], protocol: Callable[[], P]) -> P:
        loop = asyncio.get_running_loop()
        if path := self._options.get("path"):
            return (await loop.create_unix_connection(protocol, path))[1]
        if not self._tls:
            return (await loop.create_connection(protocol, *address))[1]
        names, context = self._certificate_names(address), self._tls.get()
        while True:
            try:
                name = names.pop(0)
                return (await loop.create_connection(protocol, *address, ssl=context, server_hostname=name))[
                    1
                ]
            except ssl.SSLCertVerificationError:
                if not names:
                    raise

    def _certificate_names(self, address: tuple[str, int]) -> list[str]:
        """A cluster gives its nodes by IP address, and their certificates often name only hosts."""
        host = address[0]
        if address in self.seeds or not _is_ip_address(host):
            return [host]
        names = [self.host_names.get(address), host, *(name for name, _ in self.seeds)]
        return [name for name in dict.fromkeys(names) if name]


def _is_ip_address(host: str) -> bool:
    try:
        ipaddress.ip_address(host)
    except ValueError:
        return False
    return True
