"""Finds the unfinished races that a player has entered."""

from napoleon.eventlog.projection import Projection
from napoleon.eventlog.repository import Repository
from napoleon.features.identity.players.model import PLAYER
from napoleon.protocol.limits import MAX_PAGE
from napoleon.runtime.tasks import gather
from napoleon.server.core import Core
from napoleon.store.views.index import Index
from napoleon.store.views.views import Views

from .model import RACE, Command, Event, Race


def _index(views: Views, player_id: str) -> Index:
    return Index(views, PLAYER.stream(player_id), "races")


def _begins_or_ends(before: Race | None, after: Race) -> bool:
    return before is None or before.status != after.status == "finished"


async def _project(views: Views, race: Race) -> None:
    if race.status == "finished":
        ever = {*race.entrants, *race.leavers, *race.removed}
        await gather(_index(views, player).remove(race.id) for player in ever)
    else:
        await gather(_index(views, player).add({race.id: race.created_at}) for player in race.holders)


class Entries:
    """Projecting every entrant at each join would cost a race's size squared, so a join notes its own."""

    def __init__(self, core: Core, races: Repository[Race, Event, Command]) -> None:
        self._races = races
        self._views = core.add_projection(
            Projection(
                name="entries", version=1, source=RACE, cares=_begins_or_ends, project=_project, in_place=True
            )
        )

    async def note(self, race: Race, player_id: str) -> None:
        """Call it before the join, so that a crash between the two leaves only a spare note."""
        await _index(self._views, player_id).add({race.id: race.created_at})

    async def unfinished(self, player_id: str, *, within_reach: bool = False) -> list[Race]:
        """Soonest first, out of the player's newest `MAX_PAGE`."""
        index = _index(self._views, player_id)
        found = await self._races.find_all(await index.highest(0, MAX_PAGE), within_reach=within_reach)
        await index.tidy(*(race.id for race in found if race.status == "finished"))
        own = (race for race in found if race.status != "finished" and player_id in race.holders)
        return sorted(own, key=lambda race: race.starts_at or race.terms.starts_at or race.created_at)
