"""The stream `race:ID`. Its events are stored data: add fields only at the end, with defaults."""

from collections.abc import Iterator
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from napoleon.eventlog.aggregate import Aggregate
from napoleon.eventlog.format import FORMAT_VERSION, require_known_format
from napoleon.protocol.errors import Refusal
from napoleon.protocol.limits import MAX_ENTRANTS
from napoleon.runtime.clock import DAY, SECOND
from napoleon.runtime.ids import derived_id

COUNTDOWN_MS = 5 * SECOND
# Joining and leaving over and over must not grow a stream without end.
_MAX_RETURNS, _MAX_LEAVERS = 5, 1000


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


Event = Created | Entered | Left | Started | AllDealt | Finished | Rematched


class Join(Struct):
    player: str


class Leave(Struct):
    player: str


class Start(Struct):
    player: str


class LinkRematch(Struct):
    race: str
    replacing: str | None


class Advance(Struct):
    """Moves a race on from `status`, once that stage's work is done: its games are dealt, or have ended."""

    status: str


Command = Created | Join | Leave | Start | LinkRematch | Advance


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


def decide(race: Race | None, command: Command, now: int) -> list[Event]:
    if isinstance(command, Created):
        return [] if race else [command]
    if race is None:
        raise Refusal("not_found", "there is no such race")
    match command:
        case Join(player) if player not in race.entrants:
            _require_open(race, now)
            if len(race.entrants) >= MAX_ENTRANTS:
                raise Refusal("limit", f"this race is full; a race takes {MAX_ENTRANTS} players")
            if race.leavers.count(player) > _MAX_RETURNS or len(race.leavers) >= _MAX_LEAVERS:
                raise Refusal("limit", "this race has been joined and left too often")
            return [Entered(player)]
        case Leave(player) if player in race.entrants:
            _require_open(race, now)
            return [Left(player)] if len(race.entrants) > 1 else [Left(player), Finished()]
        case Start(player) if player != race.host:
            raise Refusal("forbidden", "only the host can start the race")
        case Start() if race.starts_at is None:
            _require_open(race, now)
            if len(race.entrants) < 2:
                raise Refusal("forbidden", "a race needs two players; share its link and wait for a rival")
            return [Started(now + COUNTDOWN_MS)]
        case LinkRematch(new, replacing) if race.rematch == replacing != new:
            return [Rematched(new)]
        case Advance(status) if status == race.status != "finished":
            return [AllDealt() if status == "starting" else Finished()]
    return []


def _require_open(race: Race, now: int) -> None:
    if race.starts_at is not None:
        raise Refusal("forbidden", "the race has already started")
    if race.due_at is None or now >= race.due_at:
        raise Refusal("forbidden", "the race was abandoned")


def evolve(race_id: str, race: Race | None, event: Event, at: int) -> Race:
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


def _references(race: Race) -> Iterator[str]:
    yield from (f"player:{player}" for player in race.entrants)
    yield from (f"game:{game}" for game in race.games)


RACE = Aggregate[Race, Event, Command](
    kind="race",
    events=Event,
    decide=decide,
    evolve=evolve,
    references=_references,
    # After its games: a node would take a running race without them for a finished one.
    restore_order=1,
)
