"""The work around a race's own stream: choosing its deal, dealing its games, and seeing that they end."""

from collections.abc import Callable
from contextlib import suppress

from msgspec.structs import replace

from napoleon.games.games import Games
from napoleon.games.model import Contest, Expire, deal_for
from napoleon.players.model import Player
from napoleon.players.players import Players
from napoleon.protocol import races as wire
from napoleon.protocol.errors import Refusal
from napoleon.rules import VARIANTS
from napoleon.runtime.ids import derived_id
from napoleon.runtime.tasks import gather
from napoleon.server.core import Core
from napoleon.store.errors import Unavailable
from napoleon.store.index import Index
from napoleon.workers import Asker

from .attendance import ABSENCE_MS, Attendance
from .model import RACE, Advance, Created, Join, LinkRematch, Race
from .views import render

OPEN_RACES = "races:open"
"""The subject of the projection that keeps the list of open races."""


class Races:
    def __init__(self, core: Core, players: Players, games: Games) -> None:
        self.repository = core.registry.add(RACE)
        self.get = self.repository.get
        self.attendance = Attendance(core)
        self._open = Index(core.database, "races", "open")
        self._players = players
        self._games = games
        self._clock = core.clock

    async def entrants(self, race: Race) -> dict[str, Player]:
        return {player.id: player for player in await gather(map(self._players.shown, race.entrants))}

    async def show(self, race: Race) -> wire.Race:
        return render(race, await self.entrants(race), await self._games.find_all(race.games))

    async def open(self, offset: int, limit: int) -> tuple[wire.Race, ...]:
        ids = await self._open.highest(offset, limit)
        races = [race for race in await self.repository.find_all(ids) if race.status == "open"]
        hosts = await gather(self._players.shown(race.host) for race in races)
        shown = (race for race, host in zip(races, hosts, strict=True) if not host.banned)
        await self._open.remove(*set(ids) - {race.id for race in races})
        return tuple(await gather(map(self.show, shown)))

    async def create(self, race_id: str, terms: Created, admit: Callable[[], Asker]) -> None:
        """`terms.deal` counts only if it was chosen. `admit` may refuse a race that would be new."""
        if await self.repository.find(race_id) is None:
            asker = admit()
            if not terms.chosen_deal:
                number, _ = await self._games.dealer.winnable_deal(VARIANTS[terms.variant], asker)
                terms = replace(terms, deal=str(number))
            await self.repository.execute(race_id, terms)

    async def rematch(self, race_id: str, player_id: str, admit: Callable[[], Asker]) -> str:
        old = await self.get(race_id)
        if player_id not in old.entrants:
            raise Refusal("forbidden", "only those who raced can ask for a rematch")
        if old.status != "finished":
            raise Refusal("forbidden", "the race has not finished yet")
        new_id = old.rematch or derived_id("rematch", race_id)
        if (earlier := await self.repository.find_readable(new_id)) and earlier.abandoned:
            new_id = derived_id("rematch again", new_id)
        await self.create(new_id, replace(old.terms, host=player_id, chosen_deal=False), admit)
        await self.repository.execute(race_id, LinkRematch(new_id, replacing=old.rematch))
        await self.repository.execute(new_id, Join(player_id))
        return new_id

    async def finish(self, race_id: str, player_id: str) -> None:
        """Ends the games that a race is waiting for, if all their players have gone."""
        race = await self.get(race_id)
        if player_id != race.host:
            raise Refusal("forbidden", "only the host can finish the race")
        if race.status in ("open", "starting"):
            raise Refusal("forbidden", "the race has not started yet")
        waiting = [state for state in await self._games.find_all(race.games) if not state.game.outcome]
        present = Refusal("forbidden", "someone who has not finished was here in the last two minutes")
        if any(state.at > self._clock() - ABSENCE_MS for state in waiting):
            raise present
        if await self.attendance.any_present([state.dealt.player for state in waiting]):
            raise present
        ended = await gather(self._games.repository.execute(s.id, Expire(s.game.seq)) for s in waiting)
        if not all(state.game.outcome for state, _ in ended):
            raise present  # One came back and moved in this very moment.
        await self.advance(race_id)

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
        race = await self.repository.find(race_id)
        while race and race.due_at is not None:
            due = self._clock() >= race.due_at
            if race.status == "running":
                if due:
                    await gather(self._games.expire(s.id) for s in await self._games.find_all(race.games))
                if not all(state.game.outcome for state in await self._games.find_all(race.games)):
                    return
            elif not due:
                return
            elif race.status == "starting":
                await gather(self._deal(race, player, race.due_at) for player in race.entrants)
            race, _ = await self.repository.execute(race_id, Advance(race.status))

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
