"""The actions for a club or a race that nobody else can move on."""

from napoleon.features.compete.races.model import Race, Replan
from napoleon.features.compete.races.races import Races
from napoleon.features.identity.clubs.clubs import Clubs
from napoleon.features.identity.clubs.model import Club

from .actions import Order, Subject
from .directory import label
from .feature import Host


def install_stepping_in(host: Host, clubs: Clubs, races: Races) -> None:
    @host.actions.add("transfer-club", host.subjects.club, on_page=False)
    async def transfer(club: Club, order: Order) -> str:
        heir = await host.directory.player(order.text)
        await clubs.transfer(club.id, heir.id)
        return f"{label(heir)} now owns {label(club)}."

    @host.actions.add("cancel-race", Subject("race", lambda typed, by: races.get(typed)), on_page=False)
    async def cancel(race: Race, order: Order) -> str:
        await races.repository.execute(race.id, Replan(host=None))
        return f"Race {race.id} is called off."
