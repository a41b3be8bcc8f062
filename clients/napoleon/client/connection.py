"""One websocket that reconnects, says hello again, and resends what got no answer."""

import asyncio
import itertools
import logging
import time
from collections.abc import Awaitable, Callable, Coroutine, Sequence
from contextlib import suppress
from typing import Any, NamedTuple, TypeVar

import aiohttp
import msgspec
from msgspec.structs import replace

from napoleon.protocol.codec import Message, decode_message, encode_binary
from napoleon.protocol.limits import MAX_FRAME_BYTES
from napoleon.protocol.messages import Problem, Request
from napoleon.protocol.players import Hello, HelloReply
from napoleon.protocol.service import Info, Ping, PingReply

from .errors import (
    BadRequest,
    Closed,
    NapoleonError,
    ServerFault,
    Unavailable,
    Unreachable,
    WebSocketsBlocked,
    error_from,
)
from .models import Player, parse
from .retry import back_off, wait_or_raise, with_jitter, within

log = logging.getLogger("napoleon.client")

T = TypeVar("T")
Prepare = Callable[[], Awaitable[Request]]
"""Makes a request anew for each attempt to send it."""
Accept = Callable[[Message], Any]

AUTO_ID = 0
"""The `id` with which to make any request. The connection numbers it as it is sent."""
NETWORK_ERRORS = (aiohttp.ClientError, OSError)
_CONNECT_SECONDS = 10
_CLOSE_SECONDS = 1
_LARGEST_REPLY = 64 * 1024 * 1024


class _Pending(NamedTuple):
    answer: "asyncio.Future[tuple[Message, Any] | None]"
    """The reply and what `accept` made of it; None if the socket went first."""
    accept: Accept | None


class Connection:
    def __init__(
        self, servers: Sequence[str], hello: Hello | None, patience: float | None, heartbeat: float
    ) -> None:
        self.server = servers[0]
        self.player: Player | None = None
        self.token: str | None = (hello.token or None) if hello else None
        self.patience = patience
        self.failure: NapoleonError | None = None
        self.on_push: Callable[[Message], None] = lambda push: None
        self.on_reconnect: Callable[[], None] = lambda: None
        self.on_failure: Callable[[NapoleonError], None] = lambda error: None
        self.session = aiohttp.ClientSession(
            timeout=aiohttp.ClientTimeout(total=60, connect=_CONNECT_SECONDS)
        )
        self._servers = servers
        self._hello = hello
        self._heartbeat = heartbeat
        self._needs_legal = False
        self._clock_offset = 0.0
        self._rate_limited = False
        """Whether the last attempt to connect met HTTP 429."""
        self._socket: aiohttp.ClientWebSocketResponse | None = None
        self._ready_or_failed = asyncio.Event()
        """Set while there is a signed-in socket, and once the connection has failed for good."""
        self._ids = itertools.count(1)
        self._pending: dict[int, _Pending] = {}
        self._tasks: set[asyncio.Task[None]] = set()

    @property
    def connected(self) -> bool:
        return self._socket is not None

    def now(self) -> int:
        return round(time.time() * 1000 + self._clock_offset)

    async def open(self) -> None:
        self.spawn(self._stay_connected())
        try:
            async with within(self.patience):
                await self.ready()
        except Unavailable:
            if self._rate_limited:
                raise Unavailable(f"{self.server} takes no more connections from your address now") from None
            raise

    async def close(self) -> None:
        self._fail(Closed("the client is closed"))
        for task in self._tasks:
            task.cancel()
        await asyncio.gather(*self._tasks, return_exceptions=True)
        await self.session.close()

    def ask_for_legal_moves(self) -> None:
        """Changes to a socket whose updates list them, for a variant that only the server knows."""
        if not self._needs_legal:
            self._needs_legal = True
            if (socket := self._socket) is not None:
                self._drop_socket()
                self.spawn(_close(socket))

    def spawn(self, work: Coroutine[Any, Any, None]) -> "asyncio.Task[None]":
        task = asyncio.create_task(work)
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)
        return task

    async def ready(self) -> aiohttp.ClientWebSocketResponse:
        while True:
            if self.failure:
                raise self.failure.with_traceback(None)
            if self._socket is not None:
                return self._socket
            await self._ready_or_failed.wait()

    async def ask(self, request: Request, reply: type[T]) -> T:
        return parse(await self.request(request), reply)

    async def request(self, message: Request | Prepare, accept: Accept | None = None) -> Any:
        async with within(self.patience):
            return await self.request_until_answered(message, accept)

    async def request_until_answered(self, message: Request | Prepare, accept: Accept | None = None) -> Any:
        """Sends a request until it has a final answer. Returns the reply, or what `accept` makes of it.

        `accept` runs as the reply is read: before any later push, and even if the caller has gone.
        """
        delays = back_off()
        while True:
            socket = await self.ready()
            request = await message() if callable(message) else message
            answer = await self._exchange(socket, request, accept) if socket is self._socket else None
            if answer is None:
                continue
            reply, accepted = answer
            if reply["type"] == "ok":
                return accepted
            await wait_or_raise(parse(reply, Problem), delays)

    async def _exchange(
        self, socket: aiohttp.ClientWebSocketResponse, request: Request, accept: Accept | None
    ) -> tuple[Message, Any] | None:
        request_id = next(self._ids)
        frame = _frame(request, request_id)
        pending = self._pending[request_id] = _Pending(asyncio.get_running_loop().create_future(), accept)
        # If the socket is broken, the reader finds out too, and answers None.
        with suppress(*NETWORK_ERRORS):
            await socket.send_bytes(frame)
        return await pending.answer

    async def _stay_connected(self) -> None:
        delays = back_off()
        reached = False
        try:
            for attempt, server in enumerate(itertools.cycle(self._servers), 1):
                self.server = server
                asked_wait = None
                try:
                    socket = await self._open_socket()
                except NETWORK_ERRORS as error:
                    asked_wait = _asked_wait(error)
                    self._rate_limited = asked_wait is not None
                    reached |= self._rate_limited
                    if not reached and attempt >= len(self._servers):
                        raise await self._diagnose(error) from error
                    log.debug("cannot reach %s: %s", self.server, error)
                else:
                    reached, self._rate_limited = True, False
                    if await self._read_socket(socket):
                        delays = back_off()
                    log.info("lost the connection to %s; reconnecting", self.server)
                # Another node may have room, so only the last of a round is waited for.
                wait = asked_wait if attempt % len(self._servers) == 0 else None
                await asyncio.sleep(with_jitter(wait) if wait else next(delays))
        except NapoleonError as error:
            self._fail(error)
        except Exception as error:
            # Whatever went wrong, nobody may be left waiting for a reader that has stopped.
            fault = ServerFault(f"the server's answer cannot be read: {error!r}")
            fault.__cause__ = error
            self._fail(fault)

    async def _open_socket(self) -> aiohttp.ClientWebSocketResponse:
        async with asyncio.timeout(_CONNECT_SECONDS):
            return await self.session.ws_connect(
                f"{self.server}/v1/ws?legal={str(self._needs_legal).lower()}",
                heartbeat=self._heartbeat,
                max_msg_size=_LARGEST_REPLY,
            )

    async def _diagnose(self, error: Exception) -> Unreachable:
        """Says why the first socket did not open."""
        server = self.server
        if isinstance(error, aiohttp.ClientSSLError):
            return Unreachable(f"no secure connection to {server}: {error}")
        if not isinstance(error, aiohttp.WSServerHandshakeError):
            return Unreachable(f"no server answers at {server}")
        if error.status != 503 and await self._answers_http():
            return WebSocketsBlocked(
                f"{server} answers, but a proxy in front of it blocks websockets (HTTP {error.status}); "
                "it has to pass on the Upgrade and Connection headers"
            )
        return Unreachable(f"{server} did not open a Napoleon socket (HTTP {error.status})")

    async def _answers_http(self) -> bool:
        try:
            async with asyncio.timeout(_CONNECT_SECONDS), self.session.get(f"{self.server}/v1/info") as info:
                msgspec.json.decode(await info.read(), type=Info)
        except (*NETWORK_ERRORS, ValueError, msgspec.DecodeError):
            return False
        return True

    async def _read_socket(self, socket: aiohttp.ClientWebSocketResponse) -> bool:
        """Reads one socket until it is gone. Tells whether the handshake succeeded."""
        greeted = False
        try:
            if greeted := await self._handshake(socket):
                self._socket = socket
                self.on_reconnect()
                self._ready_or_failed.set()
                while (message := await _receive(socket)) is not None:
                    self._dispatch(message)
        except NETWORK_ERRORS as error:
            log.debug("the socket failed: %s", error)
        finally:
            self._drop_socket()
            await _close(socket)
        return greeted

    async def _handshake(self, socket: aiohttp.ClientWebSocketResponse) -> bool:
        pair = self._hello.pair if self._hello and not self.token else None
        greeting = replace(self._hello, token=self.token, pair=pair) if self._hello else Ping(AUTO_ID)
        delays = back_off()
        while True:
            await socket.send_bytes(_frame(greeting, 0))
            reply = await _receive(socket)
            while reply is not None and reply.get("type") not in ("ok", "error"):
                reply = await _receive(socket)
            if reply is None:
                return False
            if reply["type"] == "ok":
                break
            if pair and reply.get("code") == "rate_limited":
                raise error_from(parse(reply, Problem))  # The code would expire during the wait.
            await wait_or_raise(parse(reply, Problem), delays)
        self._clock_offset = parse(reply, PingReply).now - time.time() * 1000
        if self._hello is not None:
            hello = parse(reply, HelloReply)
            self.player, self.token = hello.player, hello.token
        return True

    def _dispatch(self, message: Message) -> None:
        if message.get("type") not in ("ok", "error"):
            self.on_push(message)
        elif pending := self._pending.get(message["id"]):
            accepted = pending.accept(message) if pending.accept and message["type"] == "ok" else message
            del self._pending[message["id"]]
            if not pending.answer.done():
                pending.answer.set_result((message, accepted))

    def _drop_socket(self) -> None:
        self._socket = None
        self._ready_or_failed.clear()
        for pending in self._pending.values():
            if not pending.answer.done():
                pending.answer.set_result(None)
        self._pending.clear()

    def _fail(self, error: NapoleonError) -> None:
        if self.failure is None:
            self.failure = error
            self._drop_socket()
            self._ready_or_failed.set()
            self.on_failure(error)


async def _close(socket: aiohttp.ClientWebSocketResponse) -> None:
    with suppress(*NETWORK_ERRORS):
        async with asyncio.timeout(_CLOSE_SECONDS):
            await socket.close()


async def _receive(socket: aiohttp.ClientWebSocketResponse) -> Message | None:
    frame = await socket.receive()
    is_data = frame.type in (aiohttp.WSMsgType.BINARY, aiohttp.WSMsgType.TEXT)
    return decode_message(frame.data) if is_data else None


def _frame(request: Request, request_id: int) -> bytes:
    try:
        frame = encode_binary(replace(request, id=request_id))
    except (ValueError, OverflowError) as error:
        raise BadRequest(f"the request cannot be sent: {error}") from None
    # The server would close the socket, and the request would be resent for ever.
    if len(frame) >= MAX_FRAME_BYTES:
        raise BadRequest(f"a request has at most {MAX_FRAME_BYTES // 1024} KiB")
    return frame


def _asked_wait(error: Exception) -> int | None:
    """The seconds that an HTTP 429 asks for, 0 if it names none. None for any other failure."""
    if not isinstance(error, aiohttp.WSServerHandshakeError) or error.status != 429:
        return None
    seconds = error.headers.get("Retry-After", "") if error.headers else ""
    return int(seconds) if seconds.isdecimal() else 0
