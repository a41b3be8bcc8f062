"""One websocket: who it is, what it watches, and the order in which its requests take effect."""

import asyncio
import logging
from typing import TYPE_CHECKING

from aiohttp import WSCloseCode, WSMsgType, web

from napoleon.contests.race_feed import RaceFeed
from napoleon.games.feed import Feed
from napoleon.players.player import Player
from napoleon.protocol.codec import BadRequest, Message, decode_request
from napoleon.protocol.errors import Refusal
from napoleon.protocol.frames import Push, pong_frame
from napoleon.protocol.limits import REQUEST_BURST, REQUESTS_PER_SECOND
from napoleon.protocol.requests import Hello, Request, Stuck

from .handlers import Handler
from .limits import Bucket
from .peer import Peer

if TYPE_CHECKING:
    from .node import Node

log = logging.getLogger(__name__)

_BINARY, _TEXT = WSMsgType.BINARY, WSMsgType.TEXT
_TOO_FAST = f"more than {REQUESTS_PER_SECOND} requests a second; slow down"
_MAX_UNANSWERED = 200
_CLOSE_SECONDS = 1
_FRAMES_BETWEEN_PAUSES = 100


class Session(Peer):
    """Requests are served in the reading loop, one by one, which orders them and costs no task.

    Those that may wait for the solver get a task instead, and later requests on their game queue behind it.
    """

    __slots__ = (
        "_bucket",
        "_busy_games",
        "_socket",
        "_unanswered",
        "address",
        "node",
        "player",
        "races",
        "takes_resets",
        "watching",
    )

    def __init__(
        self, node: "Node", socket: web.WebSocketResponse, transport: asyncio.Transport, address: str
    ) -> None:
        super().__init__(transport, node.outgoing)
        self.node = node
        self.address = address
        self.takes_resets = False
        self.player: Player | None = None
        self.watching: dict[str, Feed] = {}
        self.races: dict[str, RaceFeed] = {}
        self._socket = socket
        self._bucket = Bucket(REQUESTS_PER_SECOND, REQUEST_BURST) if node.settings.rate_limits else None
        self._unanswered: list[asyncio.Task[None]] = []
        self._busy_games: dict[str, asyncio.Task[None]] = {}

    def require_player(self) -> Player:
        if self.player is None:
            raise Refusal("unauthorized", "say `hello` first")
        return self.player

    async def serve(self) -> None:
        receive, handlers = self._socket.receive, self.node.handlers
        frames = 0
        while self.open:
            message = await receive()
            self.quiet_checks = 0
            kind = message.type
            if kind is not _BINARY and kind is not _TEXT:
                if kind is WSMsgType.PING:
                    self.send(pong_frame(message.data))
                elif kind is not WSMsgType.PONG:
                    return
                continue
            if not frames:
                self.binary = kind is _BINARY
            frames += 1
            if frames % _FRAMES_BETWEEN_PAUSES == 0:
                await asyncio.sleep(0)  # A flood of frames that need no Redis must not hold the loop.
            request = self._admit(message.data)
            if request is None:
                continue
            if self._unanswered and isinstance(request, Hello):
                await asyncio.wait(self._unanswered)  # They were asked as the earlier player.
            handler = handlers[type(request)]
            if (handler.slow and handler.slow(request)) or (
                self._busy_games and getattr(request, "game", "") in self._busy_games
            ):
                self._answer_later(handler, request)
                await asyncio.sleep(0)  # It reads its game before the next request changes it.
                continue
            # As in `_answer_after`. A coroutine shared by the two would be paid for on every move.
            try:
                self._accept(handler.name, request.id, await handler.handle(self, request))
            except Exception as error:
                self._refuse(handler.name, request.id, error)

    def reset(self, push: Push) -> None:
        if self.takes_resets:
            self.push(push)
        elif self.open:
            # It would ignore the push and fold on. Made to resume, it is given a fresh view.
            self.flush()
            self.open = False
            self.node.service.tasks.spawn(self.close(WSCloseCode.SERVICE_RESTART, "a game's history changed"))

    async def close(self, code: int, reason: str) -> None:
        self.flush()
        self.open = False
        try:
            async with asyncio.timeout(_CLOSE_SECONDS):
                await self._socket.close(code=code, message=reason.encode())
        except TimeoutError:
            self.abort()

    def stop_watching(self) -> None:
        for feed in list(self.watching.values()):
            feed.remove(self)

    def release(self) -> None:
        """Lets go of all that a closed socket held."""
        self.open = False
        self.stop_watching()
        for race in list(self.races.values()):
            race.remove(self)
        self.node.boards.forget(self)

    def cancel_unanswered(self) -> None:
        for task in self._unanswered:
            task.cancel()

    def _admit(self, data: bytes | str) -> Request | None:
        request: Request | BadRequest
        try:
            request = decode_request(data)
        except BadRequest as unreadable:
            request = unreadable
        try:
            if self._bucket:
                self._bucket.take(_TOO_FAST)
            if isinstance(request, Request):
                return request
            self._refuse("unreadable", request.id, request)
        except Refusal as refusal:
            name = self.node.handlers[type(request)].name if isinstance(request, Request) else "unreadable"
            self._refuse(name, request.id, refusal)
        return None

    def _accept(self, name: str, request_id: int, fields: Message) -> None:
        self.reply({"type": "ok", "id": request_id, **fields})
        self.node.results[name, "ok"] += 1

    def _refuse(self, name: str, request_id: int | None, error: Exception) -> None:
        if not isinstance(error, Refusal):
            log.error("request failed", extra={"request": name}, exc_info=error)
            error = Refusal("internal", "the server failed; the host's log says why")
        self.node.results[name, error.code] += 1
        self.reply({"type": "error", "id": request_id, **error.fields()})

    def _answer_later(self, handler: Handler, request: Request) -> None:
        if len(self._unanswered) >= _MAX_UNANSWERED:
            refusal = Refusal("rate_limited", "too many requests are waiting for an answer", retry_after=1)
            self._refuse(handler.name, request.id, refusal)
            return
        game = getattr(request, "game", None)
        earlier = self._busy_games.get(game) if game else None
        task = self.node.service.tasks.spawn(self._answer_after(earlier, handler, request))
        self._unanswered.append(task)
        # `stuck` changes nothing, so once it has read its game no move need wait for it.
        if game and (earlier or not isinstance(request, Stuck)):
            self._busy_games[game] = task

        def done(task: asyncio.Task[None]) -> None:
            self._unanswered.remove(task)
            if game and self._busy_games.get(game) is task:
                del self._busy_games[game]
            if not self.open:
                self.release()

        task.add_done_callback(done)

    async def _answer_after(
        self, earlier: asyncio.Task[None] | None, handler: Handler, request: Request
    ) -> None:
        if earlier:
            await asyncio.wait([earlier])
        try:
            self._accept(handler.name, request.id, await handler.handle(self, request))
        except Exception as error:
            self._refuse(handler.name, request.id, error)
