"""The one loop that decides, appends and retries, for every aggregate.

Its callbacks stand for this coroutine, whose task, future and lock would make a command about a sixth dearer:

    async def execute(replica, command):
        async with lock:  # One command at a time on this node.
            try:
                events = decide(replica.state, command)
            except Refusal:
                events = []  # The cached state may be stale, so only a fresh one may refuse.
            while not (events and await append(replica, events)):
                if not (events := decide(await replica.refresh(), command)):
                    break
            return events

`append` stores the events and advances the replica, unless the stream has gone past the replica's revision.
That check by the log is all that keeps other nodes out.
"""

from collections import deque
from time import perf_counter
from typing import Generic

import msgspec

from .aggregate import Aggregate, C, E, S, Step
from .consumer import Consumer
from .log import Revision
from .replica import Environment, Replica

_encode = msgspec.msgpack.Encoder().encode


class Submission(Generic[S, E, C]):
    """A command on its way into a stream. Exactly one of the two methods is called, once."""

    __slots__ = ()
    command: C
    key: str = ""
    """An idempotency key, to be stored with the first event."""
    origin: object = None
    """Passed to the stream's listeners, so that they need not tell the sender twice."""
    at: int | None = None
    """The time of the command, if that is not now."""

    def succeed(self, state: S | None, steps: list[Step[S, E]]) -> None:
        raise NotImplementedError

    def fail(self, error: Exception) -> None:
        raise NotImplementedError


class Stream(Replica[S, E, C]):
    _unanswered: tuple[Revision, int, list[Step[S, E]], list[Consumer[S]], float]

    def __init__(self, aggregate: Aggregate[S, E, C], id_: str, environment: Environment) -> None:
        super().__init__(aggregate, id_, environment)
        self._running: Submission[S, E, C] | None = None
        self._queue: deque[Submission[S, E, C]] | None = None

    def submit(self, submission: Submission[S, E, C]) -> None:
        if self._running is None:
            self._running = submission
            self._attempt()
        elif self._queue:
            self._queue.append(submission)
        else:
            self._queue = deque([submission])

    def _attempt(self, fresh: bool = False) -> None:
        """Decides on the cached state. The log vouches for it when it stores; any other end needs a read."""
        submission, aggregate, state, end = self._running, self._aggregate, self.state, self.revision
        assert submission
        clock = self._environment.clock
        now = submission.at or clock()
        stepped = now < end.at or clock.offset != self._clock_offset
        if stepped and aggregate.timed and state is not None and not submission.at:
            now = self._own_time(now)
        at = now if now > end.at else end.at
        steps, encoded = [], []
        try:
            for event in aggregate.decide(state, submission.command, now):
                before, state = state, aggregate.evolve(self.id, state, event, at)
                steps.append((before, event, state))
                encoded.append(_encode(event))
        except Exception as error:
            if fresh:
                self._finish().fail(error)
                return
            steps = []
        if steps:
            before, after = self.state, steps[-1][2]
            concerned = [c for c in self._environment.consumers[aggregate.kind] if c.cares(before, after)]
            self._appending, self._unanswered = True, (end, at, steps, concerned, perf_counter())
            self._stored.append(end, at, encoded, submission.key, bool(concerned), self)
        elif fresh:
            self._finish().succeed(state, [])
        else:
            self._environment.tasks.spawn(self._refresh_and_attempt())

    def _own_time(self, now: int) -> int:
        """The time without the steps since the stream began. It runs on from a last event in the future."""
        offset = self._environment.clock.offset
        self._clock_offset = max(self._clock_offset, offset + self.revision.at - now)
        return now + self._clock_offset - offset

    async def _refresh_and_attempt(self) -> None:
        try:
            await self.refresh()
        except Exception as error:
            self._finish().fail(error)
        else:
            self._attempt(fresh=True)

    def done(self) -> bool:
        return not self._appending

    def set_result(self, stored: object, /) -> None:
        """The log's answer to an append."""
        end, at, steps, concerned, began = self._take_unanswered()
        self._environment.append_seconds.observe(perf_counter() - began)
        if not stored:
            self._environment.tasks.spawn(self._refresh_and_attempt())
            return
        submission, state = self._finish(), steps[-1][2]
        if concerned:
            self._environment.on_append(self._aggregate.stream(self.id), state, concerned, stored)
        try:
            if self.revision is end:
                self._advance(steps, Revision(end.seq + len(steps), at), submission.origin)
            submission.succeed(state, steps)
        except Exception as error:
            submission.fail(error)

    def set_exception(self, error: Exception, /) -> None:
        """The log did not answer. The events may be stored after all, and this node would not be told."""
        self._take_unanswered()
        self.resync(routine=False)
        self._finish().fail(error)

    def _take_unanswered(self) -> tuple[Revision, int, list[Step[S, E]], list[Consumer[S]], float]:
        unanswered, self._appending = self._unanswered, False
        del self._unanswered
        if self._append_answered:
            self._append_answered.set()
            self._append_answered = None
        return unanswered

    def _finish(self) -> Submission[S, E, C]:
        """Gives the submission that has ended. The next one begins in a later loop step."""
        submission = self._running
        assert submission
        self._running = self._queue.popleft() if self._queue else None
        if self._running:
            self._environment.tasks.soon(self._attempt)
        return submission
