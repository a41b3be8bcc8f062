"""Standard input as lines of text, whatever wrote it."""

import asyncio
import codecs
import io
import os
import sys
import threading
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from napoleon.rules.records_text import RecordError, encoding_of

_CHUNK = 65_536
_LONGEST_LINE = 1_000_000


def _read_lines() -> Iterator[str]:
    """Reads the descriptor itself, since a buffered file would hold a lock at exit."""
    chunk = os.read(0, _CHUNK)
    # A first line in ASCII says nothing about those that a person or a program will send later.
    encoding = sys.stdin.encoding if chunk.isascii() and 0 not in chunk else encoding_of(chunk)
    characters = codecs.getincrementaldecoder(encoding)("replace")
    decoder = io.IncrementalNewlineDecoder(characters, translate=True)
    rest = ""
    while True:
        *lines, rest = (rest + decoder.decode(chunk, final=not chunk)).split("\n")
        if rest and (not chunk or len(rest) > _LONGEST_LINE):
            lines, rest = [*lines, rest], ""
        yield from lines
        if not chunk:
            return
        chunk = os.read(0, _CHUNK)


class Stdin:
    """Standard input, read by a thread that never holds up the exit."""

    def __init__(self) -> None:
        self._lines: asyncio.Queue[str | RecordError | None] = asyncio.Queue()
        self._wanted = threading.Semaphore(0)
        self.number = 0
        threading.Thread(target=self._pump, args=(asyncio.get_running_loop(),), daemon=True).start()

    def _pump(self, loop: asyncio.AbstractEventLoop) -> None:
        # RuntimeError: the loop has closed.
        with suppress(RuntimeError):
            try:
                lines = _read_lines() if sys.stdin else iter(())
                while self._wanted.acquire() and (line := next(lines, None)) is not None:
                    loop.call_soon_threadsafe(self._lines.put_nowait, line)
            except RecordError as error:
                loop.call_soon_threadsafe(self._lines.put_nowait, error)
            except OSError:
                pass
            loop.call_soon_threadsafe(self._lines.put_nowait, None)

    async def line(self, unless: "asyncio.Future[object]") -> str | None:
        """The next line; None at the end of input, or as soon as `unless` is done."""
        if unless.done():
            return None
        self._wanted.release()
        reading: asyncio.Future[Any] = asyncio.ensure_future(self._lines.get())
        try:
            await asyncio.wait([reading, unless], return_when=asyncio.FIRST_COMPLETED)
        finally:
            reading.cancel()
        if not reading.done() or reading.cancelled():
            return None
        self.number += 1
        line: str | RecordError | None = reading.result()
        if isinstance(line, RecordError):
            raise line
        if line is None:
            self._lines.put_nowait(None)
        return line
