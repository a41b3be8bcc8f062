"""One node's sockets: letting them in, checking on them, and closing them."""

import asyncio
from collections import defaultdict
from urllib.parse import urlsplit

from aiohttp import WSCloseCode, web

from napoleon.players.players import require_token
from napoleon.protocol.errors import Refusal
from napoleon.protocol.frames import PING_FRAME
from napoleon.protocol.limits import MAX_FRAME_BYTES
from napoleon.runtime.tasks import gather

from .boards import Boards
from .handlers import HANDLERS
from .limits import AddressLimits
from .peer import Outgoing
from .service import Service
from .session import Session

_CHECKS_A_SILENCE = 6
_CHECKS_BETWEEN_PINGS = 2
_LINGER_SECONDS = 1


class Node:
    def __init__(self, service: Service) -> None:
        self.service = service
        self.settings = service.settings
        self.handlers = HANDLERS
        self.limits = AddressLimits(service.settings)
        self.boards = Boards(service)
        self.sessions: set[Session] = set()
        self.results: defaultdict[tuple[str, str], int] = defaultdict(int)
        self.outgoing = Outgoing()
        self.dropped = self.outgoing.dropped
        self.stopping = False
        listed = (part for entry in self.settings.allowed_origins for part in entry.replace(",", " ").split())
        self._origins = {origin.lower().rstrip("/") for origin in listed}

    def start_background_work(self) -> None:
        every = self.service.tasks.every
        every(self.settings.silence_seconds / _CHECKS_A_SILENCE, self._check_on_peers)
        every(1, self._close_locked_out)
        every(1, self.boards.push_lobby)
        every(1, self.boards.push_tables)
        every(60, self.limits.forget_idle)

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
        if self.stopping:
            raise Refusal("unavailable", "this node is stopping")
        address = self.limits.address_of(request)
        self.limits.connect(address)
        session = Session(self, socket, transport, address)
        session.takes_resets = request.query.get("resets") in ("true", "1")
        try:
            await socket.prepare(request)
            self.sessions.add(session)
            # In a task of its own, so that no frame has to wake aiohttp's whole chain of handlers.
            await asyncio.create_task(session.serve())
        except ConnectionError:
            pass  # The peer left during the handshake.
        finally:
            self.sessions.discard(session)
            self.limits.disconnect(address)
            session.release()
            session.cancel_unanswered()
            if error := socket.exception():
                # aiohttp keeps it, and its frames would hold the whole connection until a full collection.
                error.__traceback__ = error.__context__ = None
            if transport.get_write_buffer_size():
                # A closing transport waits for its peer to read, which this one may never do.
                asyncio.get_running_loop().call_later(_LINGER_SECONDS, transport.abort)
        return socket

    async def close_sockets(self) -> None:
        self.stopping = True
        await gather(
            session.close(WSCloseCode.GOING_AWAY, "the server is stopping") for session in list(self.sessions)
        )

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

    async def _close_locked_out(self) -> None:
        players = self.service.players
        player_ids, place = await players.locked_out.unread()
        affected = (
            [(s, s.player) for s in self.sessions if s.player and s.player.id in player_ids]
            if player_ids
            else []
        )
        for session, known in affected:
            player = await players.shown(known.id)
            try:
                require_token(player, known.token_hash)
            except Refusal as refusal:
                self.service.tasks.spawn(session.close(WSCloseCode.POLICY_VIOLATION, refusal.message))
        players.locked_out.mark_read(place)


NODE = web.AppKey("node", Node)
