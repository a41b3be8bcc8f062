"""Sends the ordinary moves of a loop tick to Redis as one call, which costs it a third less than one each.

A script may touch only one slot of a sharded Redis, so there every append goes alone.
"""

from collections.abc import Callable
from dataclasses import dataclass

import msgpack

from napoleon.eventlog.log import Revision, Writer
from napoleon.store.redis.database import Database
from napoleon.store.redis.endpoint import pack_command
from napoleon.store.redis.errors import AcrossSlots
from napoleon.store.redis.scripts import Script

_APPEND_BATCH = Script(__file__, "append_batch").sha
_MOST = 250
"""Redis serves nobody else during a script."""
_pack = msgpack.Packer(use_bin_type=False).pack

Append = tuple[str, Revision, int, bytes, str, Writer]
"""A stream's key, its expected end, the new time, one event, its idempotency key, and whom to tell."""


class Batches:
    def __init__(self, database: Database, subscribed: set[str], alone: Callable[[Append], None]) -> None:
        """`subscribed` has the streams that this node listens to. `alone` sends one append by itself."""
        self._database, self._subscribed, self._alone = database, subscribed, alone
        self._due: list[Append] = []

    def add(self, append: Append) -> None:
        if not self._due:
            self._database.before_next_write(self._send_due)
        self._due.append(append)

    def _send_due(self) -> None:
        due, self._due = self._due, []
        if len(due) == 1:
            self._alone(due[0])
            return
        for first in range(0, len(due), _MOST):
            self._send(due[first : first + _MOST])

    def _send(self, appends: list[Append]) -> None:
        keys, subscribed = [append[0] for append in appends], self._subscribed
        steps: list[object] = []
        for own, end, at, event, key, _ in appends:
            steps += f"{end.seq}", f"{end.at}", int(own in subscribed), f"{end.seq + 1}", f"{at}", key, event
        suffix = self._database.endpoint.channel_suffix
        packed: bytes = _pack(steps)
        command: tuple[str | bytes | int, ...] = "EVALSHA", _APPEND_BATCH, len(keys), *keys, suffix, packed
        self._database.submit(keys[0], command, pack_command(command), _Answer(appends, self._alone))


@dataclass(slots=True)
class _Answer:
    """Takes a batch's reply. An append that was not stored goes again alone, and so learns why."""

    appends: list[Append]
    alone: Callable[[Append], None]
    answered: bool = False

    def done(self) -> bool:
        return self.answered

    def set_result(self, left: list[int], /) -> None:
        self.answered = True
        for place, append in enumerate(self.appends, 1):
            if place in left:
                self.alone(append)
            elif not (writer := append[-1]).done():
                writer.set_result(1)

    def set_exception(self, error: Exception, /) -> None:
        self.answered = True
        for append in self.appends:
            if isinstance(error, AcrossSlots):
                self.alone(append)
            elif not (writer := append[-1]).done():
                writer.set_exception(error)
