"""The work around a race's own stream: choosing its deal, dealing its games, and seeing that they end."""

from collections.abc import Callable, Iterable
from contextlib import suppress
from weakref import WeakValueDictionary

from msgspec.structs import replace

from napoleon.eventlog.errors import ArchiveUnavailable
from napoleon.eventlog.format import STORE_FORMAT
from napoleon.eventlog.policy import Policy
from napoleon.features.identity.clubs.clubs import Clubs
from napoleon.features.identity.players.gone import gone_among, has_gone
from napoleon.features.identity.players.model import Player
from napoleon.features.identity.players.players import Players
from napoleon.features.play.games.games import Games
from napoleon.features.play.games.model import GAME, Contest, Expire, GameState, deal_for
from napoleon.protocol import races as wire
from napoleon.protocol.limits import DEFAULT_CAPACITY, MAX_SCORED_RACES
from napoleon.rules import VARIANTS
from napoleon.runtime.clock import MINUTE, SECOND
from napoleon.runtime.coalescing import Coalescer
from napoleon.runtime.errors import Refusal
from napoleon.runtime.ids import derived_id
from napoleon.runtime.tasks import gather
from napoleon.runtime.workers import Asker
from napoleon.server.core import Core
from napoleon.store.redis.errors import Unavailable

from . import model
from .entries import Entries
from .listing import Listing
from .model import RACE, Race
from .views import named_in, ranks_of, render

ABSENCE_MS, OPEN_ABSENCE_MS = 2 * MINUTE, 30 * SECOND
"""How long the others wait for a player with no connection: in a race under way, and before its start."""
_MAX_BARRED = 1000


def ends_in_a_race(before: GameState | None, after: GameState) -> bool:
    return after.game.outcome is not None and after.race is not None


class Races:
    def __init__(self, core: Core, players: Players, clubs: Clubs, games: Games) -> None:
        self.repository = core.registry.add(RACE)
        self.get = self.repository.get
        self._online = core.online
        self.listing = Listing(core, self.repository, players, self.show)
        players.on_change.append(self.listing.forget)
        self.entries = Entries(core, self.repository)
        self.clubs = clubs
        self.finishing = core.delivery.add(
            Policy(name="finish-race", source=GAME, cares=ends_in_a_race, act=self._advance_its_race)
        )
        self._players = players
        self._games = games
        self._clock = core.clock
        self._turns = core.turns
        self._advancing: WeakValueDictionary[str, Coalescer] = WeakValueDictionary()
        self._creating: WeakValueDictionary[str, Coalescer] = WeakValueDictionary()

    async def players(self, ids: Iterable[str]) -> dict[str, Player]:
        return {player.id: player for player in await self._players.all_shown(ids)}

    async def show(self, race: Race) -> wire.Race:
        async def read() -> wire.Race:
            return render(race, await self.players(named_in(race)), await self._games.find_all(race.games))

        # A race is not hashable, so the key is its identity. No other can reuse that while askers hold it.
        return await self._turns.shared(("race", id(race)), read)

    async def for_viewer(self, race_id: str, viewer: str | None) -> Race:
        """Refuses a stranger to the club that holds the race."""
        race = await self.get(race_id)
        if race.terms.club:
            await self.clubs.for_member(race.terms.club, viewer)
        return await self.as_shown(race)

    async def as_shown(self, race: Race) -> Race:
        """Settled, unless nothing can be stored. An abandoned rematch is as if nobody had asked for one."""
        with suppress(Unavailable, ArchiveUnavailable):
            race = await self.settle(race)
            if race.rematch and (rematch := await self.repository.find_readable(race.rematch)):
                return replace(race, rematch=None) if rematch.abandoned else race
        return race

    async def settle(self, race: Race, *, thoroughly: bool = False) -> Race:
        """Lets go of absentees, and of those who have left the race's club. Whoever looks at it does this.

        A ban or a deletion comes by `let_go`. One that crossed with a join is found only `thoroughly`.
        """
        if race.status == "finished":
            return race
        gone = await self._absentees(race)
        if race.terms.club and race.status == "open":
            gone |= set(race.holders).difference(await self.clubs.members(race.terms.club))
        if thoroughly:
            gone |= await gone_among(self._players, race.holders)
        if model.decide(race, drop := model.Drop(frozenset(gone)), self._clock()):
            race, _ = await self.repository.execute(race.id, drop)
        return race

    async def let_go(self, race: Race) -> None:
        """After an entrant's ban or deletion. A race under way may have been waiting for nobody else."""
        await self.settle(race, thoroughly=True)
        await self.advance(race.id)

    async def _absentees(self, race: Race, *, awaited: bool = False) -> set[str]:
        """None while nobody waits for them, so a host may leave the page to send its link."""
        if self._online.in_doubt or (race.status == "open" and race.terms.starts_at):
            return set()

        async def absent(players: Iterable[str]) -> set[str]:
            ms = OPEN_ABSENCE_MS if race.status == "open" else ABSENCE_MS
            # One who has only just connected to another node is not yet known to be online.
            earlier = [player for player in players if race.entered_at[player] <= self._clock() - ms]
            return await self._online.absent(earlier, ms)

        if race.status != "open" and not await absent([race.host]):
            return set()
        away = await absent(race.entrants)
        return away if awaited or len(away) < len(race.entrants) else set()

    async def create(self, race_id: str, terms: model.Created, admit: Callable[[], Asker]) -> None:
        """`terms.deal` counts only if it was chosen. `admit` may refuse a race that would be new."""
        if await self.repository.find(race_id) is None:
            model.require_valid_start(terms.starts_at, self._clock())
            asker = admit()
            if not terms.chosen_deal:
                number, _ = await self._games.dealer.winnable_deal(VARIANTS[terms.variant], asker)
                terms = replace(terms, deal=str(number))
            await self.repository.execute(race_id, replace(terms, format=STORE_FORMAT))

    async def joining(self, race: Race, player_id: str, *, bot: bool) -> model.Join:
        """The command to join, or else its refusal."""
        gone = await gone_among(self._players, race.entrants) if race.full else frozenset()
        if race.full and race.status == "open":
            gone |= await self._absentees(race, awaited=True)
        model.decide(race, join := model.Join(player_id, bot, gone), self._clock())
        return join

    async def join(self, race_id: str, player: Player) -> None:
        race = await self.get(race_id)
        join = await self.joining(race, player.id, bot=player.bot)
        await self.entries.note(race, player.id)
        race, _ = await self.repository.execute(race_id, join)
        await self.settle(race, thoroughly=bool(join.gone))
        if player.id in race.unseated:
            await self.advance(race_id)

    async def replan(self, race: Race, player_id: str, starts_at: int | None) -> None:
        club = await self.clubs.repository.find(race.terms.club) if race.terms.club else None
        host = None if club and club.owner == player_id else player_id
        await self.repository.execute(race.id, model.Replan(host, starts_at))

    async def remove(self, race: Race, host: str, player_id: str) -> None:
        command = model.Remove(host, player_id)
        if player_id in race.latecomers and race.status != "finished":
            command = model.Remove(host, player_id, game_ended=True)
            # Decided here too, so that a removal that would be refused ends no game.
            model.decide(race, command, self._clock())
            await self.advance(race.id)
            state, _ = await self._games.repository.execute(race.game_of(player_id), Expire(early_after=1))
            if state.game.moves or not state.game.outcome:
                raise Refusal("forbidden", "that player has already moved")
        await self.repository.execute(race.id, command)

    async def rematch(
        self, old: Race, player: Player, admit: Callable[[], Asker], detach: Callable[[], None]
    ) -> str:
        """`detach` is called before any wait for a deal, and `admit` only for the one who makes the race."""
        if player.id not in old.entrants:
            raise Refusal("forbidden", "only those who raced can ask for a rematch")
        if old.status != "finished":
            raise Refusal("forbidden", "the race has not finished yet")
        old = await self.get(old.id)  # As stored, with any rematch that was abandoned.
        new_id = old.rematch or derived_id("rematch", old.id)
        if (earlier := await self.repository.find_readable(new_id)) and earlier.abandoned:
            new_id, earlier = derived_id("rematch again", new_id), None

        async def create() -> None:
            if await self.repository.find(new_id) is None:
                await self.create(new_id, await self._rematch_terms(old, player.id), admit)

        if earlier is None:
            detach()
            # All the entrants may ask in one moment, and one deal will do.
            await self._creating.setdefault(new_id, Coalescer()).run(create)
        await self.repository.execute(old.id, model.LinkRematch(new_id, replacing=old.rematch))
        await self.join(new_id, player)
        return new_id

    async def _rematch_terms(self, old: Race, host: str) -> model.Created:
        terms, barred = old.terms, old.removed[-_MAX_BARRED:]
        if terms.match:
            terms = replace(terms, match=None)
        elif ranks := ranks_of(await self._games.find_all(old.games)):
            earlier = (*terms.earlier, model.Round(old.id, ranks))[1 - MAX_SCORED_RACES :]
            terms = replace(terms, round=terms.round + 1, earlier=earlier)
        return replace(terms, host=host, chosen_deal=False, starts_at=None, barred=barred)

    async def finish(self, race: Race, player_id: str) -> None:
        """Ends the games that a race is waiting for, if all their players have gone."""
        if player_id != race.host:
            raise Refusal("forbidden", "only the host can finish the race")
        if race.status in ("open", "starting"):
            raise Refusal("forbidden", "the race has not started yet")
        if race.awaits_latecomers(self._clock()):
            raise Refusal("forbidden", "the race admits latecomers for the first half of its time")
        waiting = [state for state in await self._games.find_all(race.games) if not state.game.outcome]
        present = Refusal("forbidden", "someone who has not finished was here in the last two minutes")
        if any(state.at > self._clock() - ABSENCE_MS for state in waiting):
            raise present
        awaited = {state.dealt.player for state in waiting}
        if await self._online.absent(awaited, ABSENCE_MS) != awaited:
            raise present
        ended = await gather(self._games.repository.execute(s.id, Expire(s.game.seq)) for s in waiting)
        if not all(state.game.outcome for state, _ in ended):
            raise present  # A player came back and moved in this very moment.
        await self.advance(race.id)

    async def as_of_now(self, race_id: str, closes_at: int) -> Race | None:
        """The race, finished first if its time is up. After that time, None if it is lost or damaged."""
        if self._clock() < closes_at:
            return await self.get(race_id)
        race = await self.repository.find_readable(race_id)
        if race is None or race.status == "finished":
            return race
        with suppress(Unavailable):
            await self.advance(race_id)
        return await self.get(race_id)

    async def advance(self, race_id: str) -> None:
        """Takes whatever steps are due. Any node may, any number of times."""
        # Every game that ends asks for this, and hundreds may end in one moment.
        await self._advancing.setdefault(race_id, Coalescer()).run(lambda: self._advance(race_id))

    async def _advance_its_race(self, state: GameState) -> None:
        if state.race and state.game.outcome:
            await self.advance(state.race)

    async def _advance(self, race_id: str) -> None:
        race, before = await self.repository.find(race_id), None
        while race and race.due_at is not None and race is not before:
            before, due = race, self._clock() >= race.due_at
            if race.status == "running":
                if race.unseated:
                    await self._deal(race, race.unseated)
                    race, _ = await self.repository.execute(race_id, model.Seat(race.unseated))
                    continue
                if due:
                    await gather(self._games.expire(s.id) for s in await self._games.find_all(race.games))
                if race.awaits_latecomers(self._clock()) or not await self._end_if_done(race.games):
                    return
            elif not due:
                return
            elif race.status == "starting":
                await self._deal(race, race.entrants)
            else:
                await self.settle(race, thoroughly=True)
            race, _ = await self.repository.execute(race_id, model.Advance(race.status, race.latecomers))

    async def _end_if_done(self, game_ids: list[str]) -> bool:
        """Whether all have ended. The game of a player who has gone ends with the last other.

        Reads a few at a time, first those not known to have ended, so that a no is cheap.
        """

        def known_to_have_ended(game_id: str) -> bool:
            state = self._games.repository.stream(game_id).state
            return bool(state and state.game.outcome)

        ordered = sorted(game_ids, key=known_to_have_ended)
        stranded: list[GameState] = []
        for start in range(0, len(ordered), DEFAULT_CAPACITY):
            states = await self._games.find_all(ordered[start : start + DEFAULT_CAPACITY])
            for state in (state for state in states if not state.game.outcome):
                if not has_gone(await self._players.shown(state.dealt.player)):
                    return False
                stranded.append(state)
        ended = await gather(self._games.repository.execute(s.id, Expire(s.game.seq)) for s in stranded)
        return all(state.game.outcome for state, _ in ended)

    async def _deal(self, race: Race, player_ids: Iterable[str]) -> None:
        """Every game bears the race's starting time, a latecomer's too, so that all share one clock."""
        contest = Contest("race", race.id, race.closes_at)
        dealt = deal_for("", False, VARIANTS[race.terms.variant], int(race.terms.deal), contest)
        dealt = replace(dealt, private=race.terms.private)
        await gather(
            self._games.create(race.game_of(id_), replace(dealt, player=id_, bot=player.bot), race.starts_at)
            for id_, player in (await self.players(player_ids)).items()
        )
