"""A player's commands on a game, each stored exactly once."""

from collections.abc import Callable
from dataclasses import dataclass

from msgspec import Struct

from napoleon.eventlog.repository import Repository
from napoleon.eventlog.stream import Submission
from napoleon.protocol.games import GameCommand, UpdateReply
from napoleon.runtime.errors import Refusal
from napoleon.server.api import Api
from napoleon.server.calls import Call
from napoleon.server.limits import EVENT_BYTES, Bucket

from .backlog import GameStream
from .backlog_queue import BacklogQueue
from .live_list import LiveList
from .model import Act, Action, Command, Event, Expire, GameState, Step
from .views import update, wire_events
from .visibility import OWN, OWN_WITH_RULES, casual_visibility

Extend = Callable[[UpdateReply], UpdateReply]


@dataclass(slots=True)
class Commands:
    games: Repository[GameState, Event, Command]
    live: LiveList
    backlogs: BacklogQueue
    api: Api

    def submit(self, call: Call, request: GameCommand, action: Action, extend: Extend | None = None) -> None:
        """Stores what the action causes, and answers the call with the update. `extend` may add to that."""
        caller = call.caller
        act = Act(caller.require_identity().id, request.seq, action)
        bucket = caller.allowance
        if bucket.left < EVENT_BYTES:
            bucket = self.api.limits.spend(caller.address, "bytes", act.player, EVENT_BYTES)
            bucket.left += EVENT_BYTES  # The true size is subtracted once it is stored.
        stream = self.games.stream(request.game)
        stream.submit(_PlayerCommand(self, stream, call, bucket, extend, act, request.key or "", caller))


class _PlayerCommand(Struct, Submission[GameState, Event, Command]):
    _commands: Commands
    _stream: GameStream
    _call: Call
    _bucket: Bucket
    _extend: Extend | None
    command: Act
    key: str
    origin: object

    def succeed(self, state: GameState | None, steps: list[Step]) -> None:
        assert state
        self._bucket.left -= EVENT_BYTES * len(steps)
        self._commands.games.keep(self._stream)
        if steps and (before := steps[0][0]):
            self._commands.live.note_activity(state.id, before.at, state.at)
        own = OWN_WITH_RULES if self._call.caller.knows_rules else OWN
        reply = UpdateReply(*update(state, wire_events(steps, own), own))
        self._call.answer(self._extend(reply) if self._extend else reply)

    def fail(self, error: Exception) -> None:
        self._commands.games.keep(self._stream)
        code = error.code if self.key and isinstance(error, Refusal) else None
        if code == "game_over":
            self._commands.api.answer_with(self._call, self._answer_too_late, error)
        elif code and (code == "stale" or self._has_lost_seat()):
            self._commands.api.answer_with(self._call, self._answer_retry, error)
        else:
            self._call.refuse(error)

    def _has_lost_seat(self) -> bool:
        state, player = self._stream.state, self.command.player
        return state is not None and player in state.players and not state.plays(player)

    async def _answer_too_late(self, refusal: Refusal) -> UpdateReply:
        """Stores the game's end first, or a slow node could still store an earlier send of this command."""
        state = self._stream.state
        if state and not state.game.outcome:
            await self._commands.games.execute(state.id, Expire(), at=state.dealt.closes_at)
        return await self._answer_retry(refusal)

    async def _answer_retry(self, refusal: Refusal) -> UpdateReply:
        """A command whose key and player are the next event's was stored already. Its reply was lost."""
        stream, seq, player = self._stream, self.command.seq, self.command.player
        following = await stream.entry(seq + 1) if 0 < seq < stream.revision.seq else None
        if following and following.key == self.key.encode():
            events = await self._commands.backlogs.events_after(self._call.caller, stream, seq, None, OWN)
            # An event from before the game was shared names nobody, and is the owner's.
            if events and (state := stream.state) and (events[0].by or state.dealt.player) == player:
                visibility = casual_visibility(state, player) if state.seating else OWN
                reply = UpdateReply(*update(state, events, visibility.on(self._call.caller)))
                return self._extend(reply) if self._extend else reply
        raise refusal
