"""Keys and clicks, carried out in order. While the server is slow to answer, further ones are refused."""

import asyncio
from collections.abc import Awaitable, Callable

from napoleon.client import BadRequest, IllegalMove, NapoleonError

from .words import sentence

Action = Callable[[], Awaitable[None]]

TYPE_AHEAD_SECONDS = 0.5
"""Fast typing outruns the replies, so an input may wait this long for the one before it."""
_REFUSED = "Your last input was not played: the server had yet to answer."


class InputQueue:
    def __init__(self, show: Callable[[str | None], None]) -> None:
        """`show` redraws the screen, with a new remark unless it is given None."""
        self._show = show
        self._waiting: asyncio.Queue[tuple[float, Action]] = asyncio.Queue()
        self._running: asyncio.Future[None] | None = None
        self.refusing = False

    @property
    def busy(self) -> bool:
        return self._running is not None or not self._waiting.empty()

    def put(self, act: Action) -> None:
        if self.refusing:
            self._show(_REFUSED)
        else:
            self._waiting.put_nowait((asyncio.get_running_loop().time(), act))

    async def join(self) -> None:
        await self._waiting.join()

    def refuse_until_done(self) -> None:
        """Refuses the waiting inputs, and any that come before the running one has finished."""
        self.refusing = True
        if self._drop_waiting():
            self._show(_REFUSED)

    def cancel(self) -> None:
        """Stops waiting for the running input."""
        if self._running:
            self.refusing = False
            self._running.cancel()

    async def run(self) -> None:
        while True:
            made_at, act = await self._waiting.get()
            self._show("")
            running = self._running = asyncio.ensure_future(self._attempt(act, made_at))
            try:
                await asyncio.wait([running])
            finally:
                running.cancel()
            if not running.cancelled():
                running.result()
            self._running, self.refusing = None, False
            self._show(None)
            self._waiting.task_done()

    async def _attempt(self, act: Action, made_at: float) -> None:
        overdue = asyncio.get_running_loop().call_at(made_at + TYPE_AHEAD_SECONDS, self.refuse_until_done)
        try:
            await act()
        except NapoleonError as error:
            # After any other error the board may not be the one that the waiting inputs were meant for.
            dropped = not isinstance(error, IllegalMove | BadRequest) and self._drop_waiting()
            self._show(sentence(error.message) + (" The keys after it were not played." if dropped else ""))
        finally:
            overdue.cancel()

    def _drop_waiting(self) -> bool:
        count = self._waiting.qsize()
        for _ in range(count):
            self._waiting.get_nowait()
            self._waiting.task_done()
        return count > 0
