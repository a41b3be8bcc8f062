"""A race that you host, have entered or watch."""

from collections.abc import Callable
from datetime import datetime

from napoleon.protocol import races
from napoleon.protocol.codec import Message
from napoleon.protocol.games import Watch
from napoleon.protocol.messages import Request

from .connection import AUTO_ID
from .errors import Closed, Forbidden, GameOver
from .following import Feed, Following
from .game import Game, open_game
from .models import RaceState, parse
from .routes import fetch

_STAGES = {"open": 0, "starting": 1, "running": 2, "finished": 3}


def milliseconds(time: int | datetime) -> int:
    return round(time.timestamp() * 1000) if isinstance(time, datetime) else time


def read_race(message: Message) -> RaceState:
    return parse(message["race"], RaceState)


class Race(Feed[RaceState]):
    """`state` follows the server, and `async for` gives each new state until the race has finished."""

    def __init__(self, following: Following, first: Message) -> None:
        self.id: str = read_race(first).id
        watch, unwatch = races.RaceWatch(AUTO_ID, self.id), races.RaceUnwatch(AUTO_ID, self.id)
        super().__init__(following, watch, unwatch, read_race, first, self.id)

    def __repr__(self) -> str:
        return f"<Race {self.id}: {self.state.variant}, {self.state.status}, {len(self.state.entrants)} in>"

    @property
    def url(self) -> str:
        """The link that rivals open to join."""
        return f"{self._connection.server}/race/{self.id}"

    async def join(self) -> None:
        """Before the start, or in the first half of a scheduled race."""
        await self._ask(races.RaceJoin, lambda: self._entered)

    async def leave(self) -> None:
        """Only before the start."""
        was_in = self._entered
        await self._ask(races.RaceLeave, lambda: was_in and not self._entered)

    async def start(self) -> None:
        """Begins the countdown. For the host, with two entrants or more."""
        may = self.state.status == "open" and self._hosting and not self.state.scheduled
        await self._ask(races.RaceStart, lambda: may and self.state.starts_at is not None)

    async def remove(self, player_id: str) -> None:
        """Removes an entrant for good: before the start, or a latecomer who has not moved. For the host."""
        await self._connection.request(races.RaceRemove(AUTO_ID, self.id, player_id), self._reply)

    async def cancel(self) -> None:
        """Calls it off before the start. For the host, or the owner of its club."""
        await self._connection.request(races.RaceCancel(AUTO_ID, self.id), self._reply)

    async def reschedule(self, starts_at: int | datetime) -> None:
        """Sets another time, which may be in Unix milliseconds. For the host, or the owner of its club."""
        request = races.RaceReschedule(AUTO_ID, self.id, milliseconds(starts_at))
        await self._connection.request(request, self._reply)

    async def calendar(self) -> bytes:
        """A scheduled race as an iCalendar file."""
        return await fetch(self._connection, "races", self.id, "calendar")

    async def finish(self) -> None:
        """Ends a race whose unfinished entrants have all been away for two minutes. For the host."""
        may = self.state.status == "running" and self._hosting
        await self._ask(races.RaceFinish, lambda: may and self._is_final())

    async def rematch(self) -> "Race":
        """Makes or joins the one rematch of this finished race."""
        return await open_race(self._following, races.RaceRematch(AUTO_ID, self.id))

    async def until(self, condition: Callable[[RaceState], object]) -> RaceState:
        """Waits for a state that meets a condition, or else for the finish."""
        async for state in self:
            if condition(state):
                return state
        if not self._is_final():
            raise Closed("the race is no longer watched")
        return self.state

    async def game(self) -> Game:
        """Waits for the start, and gives your game."""

        def dealt(state: RaceState) -> bool:
            own = state.entry(self._connection.player)
            return state.status == "running" and (own is None or own.game is not None)

        entry = (await self.until(dealt)).entry(self._connection.player)
        if entry is None:
            raise Forbidden("you are not in this race")
        if entry.game is None:
            raise GameOver("the race was never started")
        return await open_game(self._following, Watch(AUTO_ID, entry.game))

    async def finished(self) -> RaceState:
        """Waits for the final ranks."""
        return await self.until(lambda state: state.status == "finished")

    @property
    def _entered(self) -> bool:
        return self.state.entry(self._connection.player) is not None

    @property
    def _hosting(self) -> bool:
        me = self._connection.player
        return me is not None and self.state.host == me.id

    def _is_final(self) -> bool:
        return self.state.status == "finished"

    async def _ask(self, kind: type[races.RaceRequest], done: Callable[[], bool]) -> None:
        try:
            await self._connection.request(kind(AUTO_ID, self.id), self._reply)
        except Forbidden:
            # These requests have no key, so the resend of one that took effect may be refused.
            await self._connection.request(self._watch, self._reply)
            if not done():
                raise

    def _reply(self, reply: Message) -> None:
        # A push may overtake a reply.
        if _STAGES.get(read_race(reply).status, 0) >= _STAGES.get(self.state.status, 0):
            self._push(reply)


async def open_race(following: Following, request: Request) -> Race:
    """Sends a request that is answered with a race. A client has one `Race` for each race."""

    def accept(reply: Message) -> Race:
        race = following.get(("race", read_race(reply).id))
        if not isinstance(race, Race):
            return Race(following, reply)
        race._reply(reply)
        return race

    await following.unwatch_unused()
    race: Race = await following.connection.request(request, accept)
    return race
