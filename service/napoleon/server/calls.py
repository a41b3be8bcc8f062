"""A socket's requests, and the order in which they take effect.

They run one at a time, in the order of arrival. One that must wait long, as for the solver, detaches itself,
and the socket's later requests go ahead.
"""

import asyncio
import logging
from collections import defaultdict, deque
from collections.abc import Callable
from typing import Any

from msgspec import Struct

from napoleon.live.hub import Key, Topic
from napoleon.protocol.codec import BadRequest, decode_request
from napoleon.protocol.limits import REQUESTS_PER_SECOND
from napoleon.protocol.messages import Error, Ok, Request
from napoleon.runtime.errors import Refusal
from napoleon.runtime.workers import Asker

from .limits import UNLIMITED, Bucket
from .peer import Outgoing, Peer

log = logging.getLogger(__name__)

_TOO_FAST = f"more than {REQUESTS_PER_SECOND} requests a second; slow down"
_MAX_DETACHED = 200


class Identity(Struct, frozen=True):
    """Who signed in on a socket, and with which token."""

    id: str
    bot: bool
    token_hash: bytes


class Handler(Struct, frozen=True):
    name: str
    start: Callable[["Call", Any], None]
    """Must lead to one `answer` or `refuse` on the call. Raising a `Refusal` counts as the latter."""
    subject: Callable[[Any], str] | None = None
    """What a request is about. It waits for a detached call that holds the same subject."""


class Dispatcher:
    """Starts the requests of a loop tick together: first all are decoded, and then all are begun.

    Running one stage for many sockets in a row keeps its code in the processor's caches.
    """

    def __init__(self, handlers: dict[type[Request], Handler]) -> None:
        self.handlers = handlers
        self.results: defaultdict[tuple[str, str], int] = defaultdict(int)
        self.outgoing = Outgoing()
        self._loop = asyncio.get_running_loop()
        self._ready: list[Caller] = []

    def add(self, caller: "Caller") -> None:
        if not self._ready:
            self._loop.call_soon(self._run)
        self._ready.append(caller)

    def _run(self) -> None:
        callers, self._ready = self._ready, []
        for call in [caller.next_call() for caller in callers]:
            if call:
                call.start()


class Caller(Peer):
    """A socket as handlers see it: who it is, what it follows, and its unanswered requests."""

    __slots__ = (
        "_bucket",
        "_busy",
        "_detached",
        "_dispatcher",
        "_frames",
        "_held",
        "_progress",
        "address",
        "allowance",
        "identity",
        "knows_rules",
        "topics",
        "user_agent",
    )

    def __init__(
        self, transport: asyncio.Transport, dispatcher: Dispatcher, address: str, bucket: Bucket | None
    ) -> None:
        super().__init__(transport, dispatcher.outgoing)
        self.address = address
        self.allowance = UNLIMITED
        self.user_agent = ""
        self.knows_rules = False
        """Whether it has asked for updates without the list of legal moves."""
        self.identity: Identity | None = None
        self.topics: dict[Key, Topic[Any]] = {}
        self._dispatcher = dispatcher
        self._bucket = bucket
        self._frames: list[bytes | str] = []
        self._busy = False
        self._detached: list[Call] = []
        self._held: dict[str, deque[Call]] = {}
        """For each subject that a detached call holds, the calls that wait for it."""
        self._progress: asyncio.Event | None = None

    @property
    def player(self) -> str | None:
        return self.identity.id if self.identity else None

    def require_identity(self) -> Identity:
        if self.identity is None:
            raise Refusal("unauthorized", "say `hello` first")
        return self.identity

    def asker(self) -> Asker:
        """This socket's player, as the solver's queue counts them."""
        return Asker(self.require_identity().id, self.address)

    def enqueue(self, frame: bytes | str) -> int:
        """Says how many frames are now waiting."""
        self._frames.append(frame)
        if not self._busy:
            self._busy = True
            self._dispatcher.add(self)
        return len(self._frames)

    async def queue_answered(self) -> None:
        await self._until(lambda: not self._busy)

    async def detached_answered(self) -> None:
        await self._until(lambda: not self._detached)

    def cancel_detached(self) -> None:
        self._held.clear()
        for call in self._detached:
            if call.task:
                call.task.cancel()
        self._detached = []
        self._wake()

    def next_call(self) -> "Call | None":
        if not self.open:
            self._frames.clear()
            self._proceed()
            return None
        try:
            request = decode_request(self._frames.pop(0))
            call, problem = Call(self, self._dispatcher.handlers[type(request)], request), None
        except BadRequest as error:
            call, problem = Call(self, _UNREADABLE, _Unread(error.id)), Refusal("bad_request", str(error))
        try:
            if self._bucket:
                self._bucket.take(_TOO_FAST)
            if problem:
                call.refuse(problem)
            elif self._held and (subject := call.handler.subject) and subject(request) in self._held:
                self.detach(call, None)
                call.holds = subject(request)
                self._held[call.holds].append(call)
            else:
                return call
        except Refusal as refusal:
            call.refuse(refusal)
        return None

    def detach(self, call: "Call", subject: str | None) -> None:
        if call.detached:
            return
        if len(self._detached) >= _MAX_DETACHED:
            raise Refusal("rate_limited", "too many requests are waiting for an answer", retry_after=1)
        if not self.open:
            raise Refusal("unavailable", "the socket has closed")
        call.detached, call.holds = True, subject
        self._detached.append(call)
        if subject:
            self._held[subject] = deque()
        self._proceed()

    def finish(self, call: "Call", reply: Struct, result: str) -> None:
        self.reply(reply)
        self._dispatcher.results[call.handler.name, result] += 1
        if not call.detached:
            self._proceed()
        elif call in self._detached:
            self._detached.remove(call)
            if call.holds and self._held[call.holds]:
                asyncio.get_running_loop().call_soon(self._held[call.holds].popleft().resume)
            elif call.holds:
                del self._held[call.holds]
            self._wake()

    def _proceed(self) -> None:
        if self._frames:
            self._dispatcher.add(self)
        else:
            self._busy = False
            if self._progress:
                self._wake()

    def _wake(self) -> None:
        if self._progress:
            self._progress.set()
            self._progress = None

    async def _until(self, condition: Callable[[], bool]) -> None:
        while not condition():
            self._progress = self._progress or asyncio.Event()
            await self._progress.wait()


class _Unread(Struct):
    """Stands for a frame that is no request."""

    id: int | None


class Call(Struct, eq=False):
    """One request, from its start to its answer."""

    caller: Caller
    handler: Handler
    request: Any
    detached: bool = False
    holds: str | None = None
    task: "asyncio.Task[None] | None" = None

    def start(self) -> None:
        try:
            self.handler.start(self, self.request)
        except Exception as error:
            self.refuse(error)

    def resume(self) -> None:
        if self.caller.open:
            self.start()

    def detach(self, holding: str | None = None) -> None:
        """Lets the socket's later requests go ahead, but for those whose subject is `holding`."""
        self.caller.detach(self, holding)

    def answer(self, reply: Ok) -> None:
        reply.id = self.request.id
        self.caller.finish(self, reply, "ok")

    def refuse(self, error: Exception) -> None:
        if not isinstance(error, Refusal):
            log.error("request failed", extra={"request": self.handler.name}, exc_info=error)
            error = Refusal("internal", "the server failed; the host's log says why")
        self.caller.finish(self, Error(id=self.request.id, **error.fields()), error.code)


_UNREADABLE = Handler("unreadable", lambda call, request: None)
