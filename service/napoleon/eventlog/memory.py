"""The log and its outbox in memory: the least that storage must do. Nodes in one process can share one."""

import asyncio
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from time import monotonic

from napoleon.runtime.tasks import report

from .log import START, Entry, Follower, Handle, Revision, Writer


class MemoryLog:
    def __init__(self) -> None:
        self.entries: dict[str, list[Entry]] = defaultdict(list)
        self.followers: dict[str, dict[MemoryStream, Follower]] = defaultdict(dict)
        self.notes: dict[str, dict[object, float]] = defaultdict(dict)
        """By stream, the time at which each of its notes was left."""

    def open(self, stream: str) -> "MemoryStream":
        return MemoryStream(self.entries[stream], self.followers[stream], self.notes[stream])

    async def delete(self, stream: str, note: object) -> None:
        self.notes[stream].pop(note, None)

    async def sweep(self, handle: Handle) -> int:
        deleted = 0
        for stream, notes in [(stream, dict(notes)) for stream, notes in self.notes.items() if notes]:
            try:
                if await handle(stream, monotonic() - min(notes.values())):
                    deleted += len(notes)
                    for note in notes:
                        await self.delete(stream, note)
            except Exception as error:
                report(error)
        return deleted


@dataclass(eq=False)
class MemoryStream:
    entries: list[Entry]
    followers: dict["MemoryStream", Follower]
    notes: dict[object, float]

    def append(
        self, after: Revision, at: int, events: Sequence[bytes], key: str, noted: bool, writer: Writer
    ) -> None:
        soon, stored = asyncio.get_running_loop().call_soon, None
        if after == (self.entries[-1].revision if self.entries else START):
            new = [Entry(after.seq + n + 1, at, b"" if n else key.encode(), e) for n, e in enumerate(events)]
            self.entries += new
            stored = new[-1].seq
            if noted:
                self.notes[stored] = monotonic()
            for follower in self.followers.values():
                soon(follower.announced, after, new)
        soon(lambda: None if writer.done() else writer.set_result(stored))

    async def read(self, first: int, count: int) -> list[Entry]:
        return self.entries[first - 1 : first - 1 + count]

    def follow(self, follower: Follower) -> None:
        self.followers[self] = follower

    def unfollow(self) -> None:
        self.followers.pop(self, None)
