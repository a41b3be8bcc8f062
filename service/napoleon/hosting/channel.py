"""Questions and answers between the parent and a worker process, over a socket pair that only they hold."""

import asyncio
import itertools
import pickle
import socket
import struct
from collections.abc import Awaitable, Callable, Mapping
from typing import Any

from napoleon.runtime.tasks import Tasks

_LENGTH = struct.Struct("!I")
Answerers = Mapping[str, Callable[..., Awaitable[Any]]]


class Channel:
    """Either end may ask. `closed` is set when the other end has gone, however it went."""

    def __init__(
        self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter, answerers: Answerers
    ) -> None:
        self.closed = asyncio.Event()
        self._reader, self._writer = reader, writer
        self._answerers = answerers
        self._numbers = itertools.count()
        self._asked: dict[int, asyncio.Future[Any]] = {}
        self._tasks = Tasks()
        self._tasks.spawn(self._read())

    @classmethod
    async def open(cls, end: socket.socket, answerers: Answerers) -> "Channel":
        return cls(*await asyncio.open_unix_connection(sock=end), answerers)

    async def ask(self, question: str, *arguments: object) -> Any:
        if self.closed.is_set():
            raise ConnectionResetError
        number = next(self._numbers)
        answer = self._asked[number] = asyncio.get_running_loop().create_future()
        try:
            self._send(number, question, arguments)
            return await answer
        finally:
            del self._asked[number]

    async def close(self) -> None:
        await self._tasks.close()
        self._writer.close()

    def _send(self, number: int, question: str | None, body: object) -> None:
        if not self._writer.is_closing():
            message = pickle.dumps((number, question, body))
            self._writer.write(_LENGTH.pack(len(message)) + message)

    async def _answer(self, number: int, question: str, arguments: tuple[object, ...]) -> None:
        self._send(number, None, await self._answerers[question](*arguments))

    async def _read(self) -> None:
        try:
            while True:
                (length,) = _LENGTH.unpack(await self._reader.readexactly(_LENGTH.size))
                number, question, body = pickle.loads(await self._reader.readexactly(length))
                if question:
                    self._tasks.spawn(self._answer(number, question, body))
                elif (answer := self._asked.get(number)) and not answer.done():
                    answer.set_result(body)
        except (asyncio.IncompleteReadError, OSError):
            pass
        finally:
            self.closed.set()
            for answer in self._asked.values():
                if not answer.done():
                    answer.set_exception(ConnectionResetError())
