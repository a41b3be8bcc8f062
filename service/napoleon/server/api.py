"""Where features register what they answer: websocket requests and HTTP routes."""

import asyncio
from collections.abc import Awaitable, Callable
from typing import Any, TypeVar

from aiohttp import web
from msgspec import Struct

from napoleon.protocol.messages import Ok, Request, tag_of
from napoleon.protocol.registry import ROUTES
from napoleon.runtime.tasks import Tasks
from napoleon.runtime.turns import PAYER

from .calls import Call, Handler
from .http import json_response
from .limits import REQUEST_BYTES, AddressLimits
from .readers import Reader

R = TypeVar("R", bound=Request)
Handle = Callable[[Call, R], Awaitable[Ok | None]]
Route = Callable[[web.Request], Awaitable[Struct | web.StreamResponse]]
_POSTS = {path for path, route in ROUTES.items() if route.method == "post"}


class Api:
    def __init__(self, tasks: Tasks, limits: AddressLimits) -> None:
        self.limits = limits
        self.handlers: dict[type[Request], Handler] = {}
        self.routes: list[web.RouteDef] = []
        self._tasks = tasks

    def request(
        self, kind: type[R], subject: Callable[[R], str] | None = None, *, stores: int | None = None
    ) -> Callable[[Handle[R]], Handle[R]]:
        """Its coroutine gives the reply, raises a `Refusal`, or hands the call on and gives None.

        `stores` is the bytes that it takes from its address's allowance. By default, a request whose type
        ends in `watch` takes none, and any other a fixed amount: a new request is never free by accident.
        A watch pays for the rows that it reads instead.
        """
        watches = tag_of(kind).endswith("watch")
        size = stores if stores is not None else 0 if watches else REQUEST_BYTES

        def register(handle: Handle[R]) -> Handle[R]:
            async def read(call: Call, request: R) -> Ok | None:
                caller = call.caller
                PAYER.set(Reader(self.limits, caller.address, lambda: asyncio.sleep(0, caller.player)))
                return await handle(call, request)

            def start(call: Call, request: R) -> None:
                if size:
                    self.limits.spend(call.caller.address, "bytes", call.caller.player, size)
                self.answer_with(call, read if watches else handle, call, request)

            self.request_by_callback(kind, start, subject)
            return handle

        return register

    def request_by_callback(
        self, kind: type[R], start: Callable[[Call, R], None], subject: Callable[[R], str] | None = None
    ) -> None:
        """For a request so frequent that a task for each would show. See `Handler`."""
        self.handlers[kind] = Handler(tag_of(kind), start, subject)

    def answer_with(self, call: Call, work: Callable[..., Awaitable[Ok | None]], *arguments: Any) -> None:
        """Nothing runs between the end of `work` and its reply, so no push can come between them."""

        async def answer() -> None:
            try:
                if reply := await work(*arguments):
                    call.answer(reply)
            except Exception as error:
                call.refuse(error)
            finally:
                call.task = None

        call.task = self._tasks.spawn(answer())

    def route(self, path: str) -> Callable[[Route], Route]:
        """Registers a route of the protocol. A struct that it gives is sent as JSON."""

        def register(route: Route) -> Route:
            async def handle(request: web.Request) -> web.StreamResponse:
                result = await route(request)
                return result if isinstance(result, web.StreamResponse) else json_response(result)

            self.routes.append((web.post if path in _POSTS else web.get)(path, handle))
            return route

        return register
