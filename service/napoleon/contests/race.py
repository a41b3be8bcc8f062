"""A race as a fold of the stream `race:ID`. The events are stored data: add fields only at the end."""

from collections.abc import Mapping
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from napoleon.games.state import GameState
from napoleon.players.player import Player
from napoleon.protocol.codec import Message
from napoleon.runtime.clock import DAY, SECOND
from napoleon.runtime.ids import derived_id
from napoleon.store.keys import FORMAT_VERSION
from napoleon.store.streams import require_known_format

COUNTDOWN_MS = 5 * SECOND


class Created(Struct, frozen=True, array_like=True, tag="created"):
    host: str
    variant: str
    deal: str
    chosen_deal: bool
    seconds: int
    exhibition: bool
    format: int = FORMAT_VERSION


class Entered(Struct, array_like=True, tag="entered"):
    player: str


class Left(Struct, array_like=True, tag="left"):
    player: str


class Started(Struct, array_like=True, tag="started"):
    starts_at: int


class AllDealt(Struct, array_like=True, tag="dealt"):
    pass


class Finished(Struct, array_like=True, tag="finished"):
    pass


class Rematched(Struct, array_like=True, tag="rematched"):
    race: str


RaceEvent = Created | Entered | Left | Started | AllDealt | Finished | Rematched


class Race(Struct, frozen=True):
    id: str
    terms: Created
    created_at: int
    entrants: tuple[str, ...]
    status: Literal["open", "starting", "running", "finished"] = "open"
    starts_at: int | None = None
    rematch: str | None = None
    leavers: tuple[str, ...] = ()

    @property
    def host(self) -> str:
        return self.entrants[0] if self.entrants else self.terms.host

    @property
    def closes_at(self) -> int | None:
        return None if self.starts_at is None else self.starts_at + self.terms.seconds * SECOND

    @property
    def abandoned(self) -> bool:
        return self.status == "finished" and self.starts_at is None

    @property
    def due_at(self) -> int | None:
        """When the clock alone next changes this race."""
        due = {"open": self.created_at + DAY, "starting": self.starts_at, "running": self.closes_at}
        return due.get(self.status)

    @property
    def games(self) -> list[str]:
        """The entrants' games, once they have been dealt."""
        dealt = self.starts_at is not None and self.status != "starting"
        return [self.game_of(player) for player in self.entrants] if dealt else []

    def game_of(self, player_id: str) -> str:
        return derived_id("race", self.id, player_id)


def evolve(race_id: str, race: Race | None, event: RaceEvent, at: int) -> Race:
    match race, event:
        case None, Created():
            require_known_format(event.format)
            return Race(race_id, event, at, (event.host,))
        case Race(), Entered():
            return replace(race, entrants=(*race.entrants, event.player))
        case Race(), Left():
            staying = tuple(player for player in race.entrants if player != event.player)
            return replace(race, entrants=staying, leavers=(*race.leavers, event.player))
        case Race(), Started():
            return replace(race, status="starting", starts_at=event.starts_at)
        case Race(), AllDealt():
            return replace(race, status="running")
        case Race(), Finished():
            return replace(race, status="finished")
        case Race(), Rematched():
            return replace(race, rematch=event.race)
    raise ValueError("a race's stream begins with one `created`")


def render(race: Race, players: Mapping[str, Player], games: Mapping[str, GameState]) -> Message:
    """The race as everyone sees it. Both mappings are by player id."""
    results = {
        player: (-state.best.home, state.best.ms)
        for player, state in games.items()
        if state.id not in players[player].voided
    }
    entrants = []
    for player in race.entrants:
        entrant: Message = {"player": players[player].public()}
        entrant |= dict.fromkeys(("game", "status", "home", "moves", "ms", "rank"))
        if state := games.get(player):
            game = state.game
            entrant |= {"game": state.id, "status": game.status, **state.best._asdict()}
            if not game.outcome:
                entrant |= {"home": game.position.home, "moves": game.moves}
            if player in results:
                entrant["rank"] = 1 + sum(other < results[player] for other in results.values())
        entrants.append(entrant)

    terms, finished = race.terms, race.status == "finished"
    return {
        "id": race.id,
        "variant": terms.variant,
        "status": race.status,
        "host": race.host,
        "deal": terms.deal if finished else None,
        "chosen_deal": terms.chosen_deal,
        "exhibition": terms.exhibition,
        "seconds": terms.seconds,
        "created_at": race.created_at,
        "starts_at": race.starts_at,
        "closes_at": race.closes_at,
        "abandoned": race.abandoned,
        "rematch": race.rematch,
        "entrants": entrants,
    }
