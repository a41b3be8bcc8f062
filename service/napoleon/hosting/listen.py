"""Takes the port before anything else is started, so that a busy one is reported at once."""

import errno
import os
import socket
import sys
from collections.abc import Sequence
from itertools import chain

from napoleon.runtime.errors import StartupError


def listen(host: str, port: int) -> list[socket.socket]:
    """One socket for each address of `host`: `localhost` often has two."""
    try:
        found = socket.getaddrinfo(host or None, port, type=socket.SOCK_STREAM, flags=socket.AI_PASSIVE)
    except (OSError, UnicodeError):
        raise StartupError(f"cannot listen on {host!r}: there is no such address") from None
    listeners: list[socket.socket] = []
    reason = ""
    for family, address in dict.fromkeys((family, address) for family, _, _, _, address in found):
        try:
            listeners.append(socket.create_server((address[0], port, *address[2:]), family=family))
            port = listeners[0].getsockname()[1]
        except OSError as error:
            if error.errno == errno.EADDRINUSE:
                for listener in listeners:
                    listener.close()
                raise StartupError(
                    f"port {port} is in use; stop what holds it or choose another --port"
                ) from None
            reason = os.strerror(error.errno or 0)
    if not listeners:
        raise StartupError(f"cannot listen on {host}:{port}: {reason}")
    return listeners


class SharedPort:
    """One port for several processes.

    On Linux each gets sockets of its own, and the kernel spreads connections evenly among those that listen.
    Elsewhere they share the same sockets, and whichever is idle accepts.
    """

    def __init__(self, host: str, port: int, processes: int) -> None:
        # Taken alone first: with SO_REUSEPORT, a port that another server holds would be shared with it.
        self._shared = listen(host, port)
        self.addresses = addresses_of(self._shared)
        self._bindings = [(listener.family, listener.getsockname()) for listener in self._shared]
        self._reserved: list[list[socket.socket]] = []
        if sys.platform == "linux":
            self.close()
            self._reserved = [self._bind() for _ in range(processes)]
            for listener in chain(*self._reserved):
                listener.listen()

    def take(self) -> list[socket.socket]:
        """Sockets for one process, which the caller closes once it has passed them on."""
        if self._shared:
            return [listener.dup() for listener in self._shared]
        # A replacement's sockets listen only once it is ready; until then the others get all connections.
        return self._reserved.pop() if self._reserved else self._bind()

    def close(self) -> None:
        for listener in chain(self._shared, *self._reserved):
            listener.close()
        self._shared, self._reserved = [], []

    def _bind(self) -> list[socket.socket]:
        sockets = []
        for family, address in self._bindings:
            sockets.append(bound := socket.socket(family))
            bound.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
            bound.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEPORT, 1)
            if family == socket.AF_INET6:
                bound.setsockopt(socket.IPPROTO_IPV6, socket.IPV6_V6ONLY, 1)
            bound.bind(address)
        return sockets


def addresses_of(listeners: Sequence[socket.socket]) -> list[tuple[str, int]]:
    return [listener.getsockname()[:2] for listener in listeners]


def url_of(host: str, port: int) -> str:
    host = {"0.0.0.0": "127.0.0.1", "::": "::1"}.get(host, host)
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"
