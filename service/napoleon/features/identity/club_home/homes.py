"""Gathers a club's page. Every read goes by its members, so the server's size does not matter."""

from dataclasses import dataclass

from napoleon.features.compete.dailies.points import featured
from napoleon.features.compete.races.races import Races
from napoleon.features.compete.seasons.seasons import Seasons
from napoleon.features.identity.clubs.clubs import Clubs
from napoleon.features.identity.clubs.model import Club
from napoleon.features.identity.profiles.history import Histories
from napoleon.features.play.games.games import Games
from napoleon.protocol.club_home import ClubHome, Played
from napoleon.protocol.games import Summary
from napoleon.protocol.limits import DEFAULT_PAGE
from napoleon.runtime.clock import recency
from napoleon.server.core import Core

_OPEN_GAMES = 20
"""How many of each member's newest unfinished games are looked for among the live ones."""
_RACES = 10


@dataclass
class Homes:
    _core: Core
    clubs: Clubs
    _games: Games
    _seasons: Seasons
    _races: Races
    _histories: Histories

    async def of(self, club: Club) -> ClubHome:
        return await self._core.turns.shared(("home", club), lambda: self._read(club))

    async def _read(self, club: Club) -> ClubHome:
        shown, today = await self.clubs.show(club), self._core.calendar.today()
        points = await self._seasons.points_on(today, club.members)
        played = (Played(member, points[member.id]) for member in shown.members if member.id in points)
        races = await self._races.listing.of_club(club.id, _RACES)
        return ClubHome(
            shown,
            str(today),
            featured(today),
            played=tuple(sorted(played, key=lambda entry: -entry.points)),
            playing=await self._playing(club.members, {race.id for race in races}),
            races=races,
        )

    async def _playing(self, members: tuple[str, ...], own_races: set[str]) -> tuple[Summary, ...]:
        listing = self._games.listing
        now = self._core.clock()
        unfinished = await self._core.turns.map(
            lambda m: self._histories(m).open_games(0, _OPEN_GAMES, now), members
        )
        states = await listing.recent(
            0, 2 * DEFAULT_PAGE, among=[game for games in unfinished for game in games]
        )
        oldest_first = sorted(
            await listing.shown_live(states, own_races), key=lambda state: recency(state.at, now)
        )
        latest = {state.dealt.player: state for state in oldest_first}
        # In the members' order, so that lines do not change places at every move.
        return await listing.summaries([latest[m] for m in members if m in latest][:DEFAULT_PAGE])
