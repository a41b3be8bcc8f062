"""Takes the port before anything else is started, so that a busy one is reported at once."""

import errno
import os
import socket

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


def address_to_open(listener: socket.socket) -> str:
    host, port = listener.getsockname()[:2]
    host = {"0.0.0.0": "127.0.0.1", "::": "::1"}.get(host, host)
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"
