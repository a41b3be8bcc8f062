"""Commands on races, and the steps that the clock takes for them."""

from collections.abc import Callable

from msgspec.structs import replace

from napoleon.games.advice import Advice
from napoleon.games.games import Games
from napoleon.games.state import Contest, deal_for
from napoleon.players.players import Players
from napoleon.protocol.codec import Message
from napoleon.protocol.errors import Refusal
from napoleon.protocol.limits import MAX_ENTRANTS
from napoleon.rules import VARIANTS
from napoleon.runtime.clock import Clock
from napoleon.runtime.ids import derived_id, is_id, random_id
from napoleon.runtime.tasks import gather
from napoleon.store.errors import UnreadableStream
from napoleon.store.index import Index
from napoleon.store.store import Store
from napoleon.store.streams import Journal, Tail

from .race import (
    COUNTDOWN_MS,
    AllDealt,
    Created,
    Entered,
    Finished,
    Left,
    Race,
    RaceEvent,
    Rematched,
    Started,
    evolve,
    render,
)

# Joining and leaving over and over must not grow a stream that is folded on every read.
_MAX_RETURNS, _MAX_LEAVERS = 5, 1000


class Races:
    def __init__(self, store: Store, players: Players, games: Games, advice: Advice, clock: Clock) -> None:
        self.journal = Journal[Race, RaceEvent](store.streams, "race", RaceEvent, evolve)
        self._open = Index(store.database, "races", "open")
        self._players = players
        self._games = games
        self._advice = advice
        self._clock = clock

    async def get(self, race_id: str) -> Race:
        return (await self._load(race_id))[0]

    async def show(self, race: Race) -> Message:
        players = await gather(map(self._players.shown, race.entrants))
        games = await self._games.find_all(race.games)
        return render(race, {p.id: p for p in players}, {state.dealt.player: state for state in games})

    async def open_races(self, offset: int, limit: int) -> list[Message]:
        ids = await self._open.highest(offset, limit)
        races = [
            race for race in await gather(map(self._find_readable, ids)) if race and race.status == "open"
        ]
        await self._open.remove(*set(ids) - {race.id for race in races})
        hosts = await gather(self._players.shown(race.host) for race in races)
        return await gather(
            self.show(race) for race, host in zip(races, hosts, strict=True) if not host.banned
        )

    async def create(self, terms: Created, key: str | None, admit: Callable[[], None]) -> str:
        """`terms.deal` counts only if it was chosen. `admit` may refuse a race that would be new."""
        race_id = derived_id("race.new", terms.host, key) if key else random_id()
        await self._create(race_id, terms, admit)
        return race_id

    async def join(self, race_id: str, player_id: str) -> None:
        def decide(race: Race) -> list[RaceEvent]:
            if player_id in race.entrants:
                return []
            self._require_open(race)
            if len(race.entrants) >= MAX_ENTRANTS:
                raise Refusal("limit", f"this race is full; a race takes {MAX_ENTRANTS} players")
            if race.leavers.count(player_id) > _MAX_RETURNS or len(race.leavers) >= _MAX_LEAVERS:
                raise Refusal("limit", "this race has been joined and left too often")
            return [Entered(player_id)]

        await self._change(race_id, decide)

    async def leave(self, race_id: str, player_id: str) -> None:
        def decide(race: Race) -> list[RaceEvent]:
            if player_id not in race.entrants:
                return []
            self._require_open(race)
            return [Left(player_id)] if len(race.entrants) > 1 else [Left(player_id), Finished()]

        await self._change(race_id, decide)

    async def start(self, race_id: str, player_id: str) -> None:
        def decide(race: Race) -> list[RaceEvent]:
            if player_id != race.host:
                raise Refusal("forbidden", "only the host can start the race")
            if race.starts_at is not None:
                return []
            self._require_open(race)
            if len(race.entrants) < 2:
                raise Refusal("forbidden", "a race needs two players; share its link and wait for a rival")
            return [Started(self._clock() + COUNTDOWN_MS)]

        await self._change(race_id, decide)

    async def rematch(self, race_id: str, player_id: str, admit: Callable[[], None]) -> str:
        old = await self.get(race_id)
        if player_id not in old.entrants:
            raise Refusal("forbidden", "only those who raced can ask for a rematch")
        if old.status != "finished":
            raise Refusal("forbidden", "the race has not finished yet")
        new_id = old.rematch or derived_id("rematch", race_id)
        if (earlier := await self._find_readable(new_id)) and earlier.abandoned:
            new_id = derived_id("rematch again", new_id)
        await self._create(new_id, replace(old.terms, host=player_id, chosen_deal=False), admit)
        await self._change(
            race_id, lambda race: [Rematched(new_id)] if race.rematch == old.rematch != new_id else []
        )
        await self.join(new_id, player_id)
        return new_id

    async def advance(self, race_id: str) -> None:
        """Takes whatever steps are due. Any node may, any number of times."""
        while True:
            race, tail = await self.journal.load(race_id)
            if race is None or race.due_at is None:
                return
            due = self._clock() >= race.due_at
            event: RaceEvent = Finished()
            if race.status == "running":
                if due:
                    await gather(self._games.expire(s.id) for s in await self._games.find_all(race.games))
                if not all(state.game.outcome for state in await self._games.find_all(race.games)):
                    return
            elif not due:
                return
            elif race.status == "starting":
                await gather(self._deal(race, player, race.due_at) for player in race.entrants)
                event = AllDealt()
            await self.journal.append(race_id, tail, self._clock(), event)

    async def project(self, race: Race) -> None:
        if race.status == "open":
            await self._open.add({race.id: race.created_at})
        else:
            await self._open.remove(race.id)

    async def _deal(self, race: Race, player_id: str, at: int) -> None:
        player = await self._players.shown(player_id)
        contest = Contest("race", race.id, race.closes_at)
        dealt = deal_for(player_id, player.bot, VARIANTS[race.terms.variant], int(race.terms.deal), contest)
        await self._games.create(race.game_of(player_id), dealt, at)

    async def _create(self, race_id: str, terms: Created, admit: Callable[[], None]) -> None:
        if (await self.journal.load(race_id))[0] is None:
            admit()
            if not terms.chosen_deal:
                number, _ = await self._advice.winnable_deal(VARIANTS[terms.variant], terms.host)
                terms = replace(terms, deal=str(number))
            await self.journal.append(race_id, Tail(), self._clock(), terms)

    def _require_open(self, race: Race) -> None:
        if race.starts_at is not None:
            raise Refusal("forbidden", "the race has already started")
        if race.due_at is None or self._clock() >= race.due_at:
            raise Refusal("forbidden", "the race was abandoned")

    async def _change(self, race_id: str, decide: Callable[[Race], list[RaceEvent]]) -> None:
        while True:
            race, tail = await self._load(race_id)
            events = decide(race)
            if not events or await self.journal.append(race_id, tail, self._clock(), *events):
                return

    async def _find_readable(self, race_id: str) -> Race | None:
        try:
            return (await self.journal.load(race_id))[0]
        except UnreadableStream:
            return None

    async def _load(self, race_id: str) -> tuple[Race, Tail]:
        race, tail = await self.journal.load(race_id) if is_id(race_id) else (None, Tail())
        if race is None:
            raise Refusal("not_found", "there is no such race")
        return race, tail
