"""One node's sockets: letting them in, checking on them, and closing them."""

import asyncio
from collections import defaultdict
from urllib.parse import urlsplit

from aiohttp import WSCloseCode, web

from napoleon.protocol.frames import PING_FRAME
from napoleon.protocol.limits import MAX_FRAME_BYTES, REQUEST_BURST, REQUESTS_PER_SECOND
from napoleon.runtime.errors import Refusal
from napoleon.runtime.tasks import gather

from .calls import Dispatcher
from .core import Core
from .http import query_flag
from .limits import Bucket, too_many_connections
from .session import Session

_CHECKS_A_SILENCE = 6
_CHECKS_BETWEEN_PINGS = 2
_LINGER_SECONDS = 1
_SAFE_SOCKETS = 2
"""A player keeps this many, however crowded their address is."""


class Node:
    def __init__(self, service: Core) -> None:
        self.service = service
        self.settings = service.settings
        self.limits = service.limits
        self.sessions = service.sessions
        self.dispatcher = Dispatcher(service.api.handlers)
        self.dropped = self.dispatcher.outgoing.dropped
        listed = (part for entry in self.settings.allowed_origins for part in entry.replace(",", " ").split())
        self._origins = {origin.lower().rstrip("/") for origin in listed}
        service.every(self.settings.silence_seconds / _CHECKS_A_SILENCE, self._check_on_peers)

    def lists_origin(self, origin: str) -> bool:
        return "*" in self._origins or origin.lower() in self._origins

    async def serve_socket(self, request: web.Request) -> web.StreamResponse:
        self._check_origin(request)
        # aiohttp refuses a frame of exactly `max_msg_size`. Compression would cost CPU and 105 KiB a socket.
        socket = web.WebSocketResponse(
            max_msg_size=MAX_FRAME_BYTES + 1, compress=False, autoping=False, timeout=_LINGER_SECONDS
        )
        transport = request.transport
        if transport is None or not socket.can_prepare(request):
            raise Refusal("bad_request", "this address is a websocket")
        if self.service.stopping:
            raise Refusal("unavailable", "this node is stopping")
        knows_rules = not query_flag(request, "legal", default=True)
        address = self.limits.address_of(request)
        if not self.limits.has_room(address):
            self._make_room(address)
        bucket = Bucket(REQUESTS_PER_SECOND, REQUEST_BURST) if self.settings.rate_limits else None
        session = Session(socket, transport, self.dispatcher, address, bucket)
        session.allowance = self.limits.bucket(address, "bytes")
        session.user_agent = request.headers.get("User-Agent", "")
        session.knows_rules = knows_rules
        self.limits.count_socket(address, 1)
        try:
            await socket.prepare(request)
            self.sessions.add(session)
            # In a task of its own, so that no frame has to wake aiohttp's whole chain of handlers.
            await asyncio.create_task(session.serve())
        except ConnectionError:
            pass  # The peer left during the handshake.
        finally:
            self.sessions.discard(session)
            self.limits.count_socket(address, -1)
            session.open = False
            session.cancel_detached()
            self.service.hub.release(session)
            if error := socket.exception():
                # aiohttp keeps it, and its frames would hold the whole connection until a full collection.
                error.__traceback__ = error.__context__ = None
            if transport.get_write_buffer_size():
                # A closing transport waits for its peer to read, which this one may never do.
                asyncio.get_running_loop().call_later(_LINGER_SECONDS, transport.abort)
        return socket

    async def close_sockets(self) -> None:
        self.service.stopping = True
        await gather(
            session.close(WSCloseCode.GOING_AWAY, "the server is stopping") for session in list(self.sessions)
        )

    def _make_room(self, address: str) -> None:
        """Drops a socket of whoever has the most there. All those without a player count as one."""
        held: defaultdict[str | None, list[Session]] = defaultdict(list)
        for session in self.sessions:
            if session.address == address and session.open:
                held[session.player].append(session)
        most = max(held.values(), key=len, default=[])
        if len(most) <= _SAFE_SOCKETS:
            raise too_many_connections()
        max(most, key=lambda session: session.quiet_checks).drop("crowded")

    def _check_origin(self, request: web.Request) -> None:
        """Browsers say which site's page is connecting; other clients say nothing."""
        origin = request.headers.get("Origin")
        if origin is None or origin == self.settings.public_origin or self.lists_origin(origin):
            return
        try:
            own = urlsplit(origin).netloc.lower() == request.host.lower()
        except ValueError:
            own = False
        if not own:
            raise Refusal(
                "forbidden", "pages of that origin may not connect; the host can use --allow-origin"
            )

    async def _check_on_peers(self) -> None:
        """One timer for all sockets: aiohttp's heartbeat would reset a timer for every frame."""
        for session in list(self.sessions):
            session.quiet_checks += 1
            if session.quiet_checks > _CHECKS_A_SILENCE:
                session.drop("silent")
            elif session.quiet_checks % _CHECKS_BETWEEN_PINGS == 0:
                session.send(PING_FRAME)


NODE = web.AppKey("node", Node)
