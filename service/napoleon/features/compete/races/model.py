"""The stream `race:ID`. Its events are stored data: add fields only at the end, with defaults."""

from collections.abc import Iterator
from functools import lru_cache
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from napoleon.eventlog.aggregate import Aggregate
from napoleon.eventlog.format import STORE_FORMAT, require_known_format
from napoleon.features.compete.ratings.model import Skill
from napoleon.protocol.limits import DEFAULT_CAPACITY, MAX_DAYS_AHEAD
from napoleon.runtime.clock import DAY, SECOND
from napoleon.runtime.errors import Refusal
from napoleon.runtime.ids import derived_id

COUNTDOWN_MS = 5 * SECOND
_CLOCK_TOLERANCE_MS = SECOND
"""How far one node's clock may be behind another's."""
# Joining and leaving over and over must not grow a stream without end.
_MAX_RETURNS, _MAX_LEAVERS, _MAX_RESCHEDULINGS = 5, 1000, 20


class Round(Struct, frozen=True, array_like=True):
    """An earlier race of the same evening, with each entrant's rank."""

    race: str
    ranks: dict[str, int]


class Match(Struct, frozen=True, array_like=True):
    """What makes a race a rated one, between two players whom the server has paired."""

    skills: dict[str, Skill]
    """By player, the ratings when they were paired."""
    line: tuple[str, ...] = ()
    """The win that a house bot works from. It is never shown."""


class Created(Struct, frozen=True, array_like=True, tag="created"):
    host: str
    variant: str
    deal: str
    chosen_deal: bool
    seconds: int
    exhibition: bool
    format: int = STORE_FORMAT
    private: bool = False
    """True for a club's race too."""
    club: str | None = None
    starts_at: int | None = None
    capacity: int = DEFAULT_CAPACITY
    bots: bool = True
    round: int = 1
    earlier: tuple[Round, ...] = ()
    barred: tuple[str, ...] = ()
    """Those who were removed from an earlier round."""
    match: Match | None = None


class Entered(Struct, array_like=True, tag="entered"):
    player: str


class Left(Struct, array_like=True, tag="left"):
    player: str


class Removed(Struct, array_like=True, tag="removed"):
    player: str


class Seated(Struct, array_like=True, tag="seated"):
    """A latecomer's game has been dealt."""

    player: str


class Started(Struct, array_like=True, tag="started"):
    starts_at: int


class AllDealt(Struct, array_like=True, tag="dealt"):
    pass


class Finished(Struct, array_like=True, tag="finished"):
    pass


class Rematched(Struct, array_like=True, tag="rematched"):
    race: str


class Rescheduled(Struct, array_like=True, tag="rescheduled"):
    starts_at: int


class HostPassed(Struct, array_like=True, tag="host"):
    """After the start, when nobody can leave. Before it, the host is simply the first entrant."""

    player: str


Event = (
    Created
    | Entered
    | Left
    | Removed
    | Seated
    | Started
    | AllDealt
    | Finished
    | Rematched
    | Rescheduled
    | HostPassed
)


class Join(Struct):
    player: str
    bot: bool = False
    gone: frozenset[str] = frozenset()
    """Entrants who take up no place. After the start they stay, for the sake of their results."""


class Leave(Struct):
    player: str


class Remove(Struct):
    """Whoever sends this for a latecomer must first see to it that the game has ended without a move."""

    host: str
    player: str
    game_ended: bool = False


class Drop(Struct):
    """Lets go of those who have gone: of their places before the start, and after it of the host's role."""

    players: frozenset[str]


class Replan(Struct):
    """Moves a race to another time, or without one calls it off."""

    host: str | None
    """None for the owner of the race's club, and for the server's host."""
    starts_at: int | None = None


class Seat(Struct):
    players: tuple[str, ...]


class Start(Struct):
    player: str


class LinkRematch(Struct):
    race: str
    replacing: str | None


class Advance(Struct):
    """Moves a race on from `status`, once that stage's work is done: its games are dealt, or have ended."""

    status: str
    latecomers: tuple[str, ...] = ()
    """The latecomers whose games the sender checked. If another has joined, the race does not finish."""


Command = Created | Join | Leave | Remove | Drop | Replan | Seat | Start | LinkRematch | Advance


class Race(Struct, frozen=True):
    id: str
    terms: Created
    created_at: int
    entrants: tuple[str, ...]
    status: Literal["open", "starting", "running", "finished"] = "open"
    starts_at: int | None = None
    rematch: str | None = None
    leavers: tuple[str, ...] = ()
    removed: tuple[str, ...] = ()
    latecomers: tuple[str, ...] = ()
    unseated: tuple[str, ...] = ()
    """The latecomers whose games are still to be dealt."""
    finished_at: int | None = None
    entered_at: dict[str, int] = {}
    rescheduled_at: tuple[int, ...] = ()
    later_host: str | None = None

    @property
    def holders(self) -> tuple[str, ...]:
        """Those with a place or a role. A scheduled race that all have left is still its maker's."""
        return self.entrants or (self.terms.host,)

    @property
    def host(self) -> str:
        return self.later_host or self.holders[0]

    @property
    def full(self) -> bool:
        return len(self.entrants) >= self.terms.capacity

    @property
    def closes_at(self) -> int | None:
        return None if self.starts_at is None else self.starts_at + self.terms.seconds * SECOND

    @property
    def abandoned(self) -> bool:
        return self.status == "finished" and self.starts_at is None

    @property
    def joins_until(self) -> int | None:
        """A scheduled race admits latecomers for the first half of its time, unless its boards are shown."""
        terms = self.terms
        if terms.starts_at is None or terms.exhibition:
            return None
        return terms.starts_at + terms.seconds * SECOND // 2

    def admits_latecomers(self, now: int) -> bool:
        return self.status != "finished" and now < (self.joins_until or 0)

    def awaits_latecomers(self, now: int) -> bool:
        return self.admits_latecomers(now) and not self.full

    @property
    def due_at(self) -> int | None:
        """When the clock alone ends the present status."""
        opens_until = self.terms.starts_at or self.created_at + DAY
        return {"open": opens_until, "starting": self.starts_at, "running": self.closes_at}.get(self.status)

    @property
    def games(self) -> list[str]:
        """The entrants' games, once they have been dealt."""
        dealt = self.starts_at is not None and self.status != "starting"
        return [self.game_of(p) for p in self.entrants if p not in self.unseated] if dealt else []

    def game_of(self, player_id: str) -> str:
        return game_id(self.id, player_id)


@lru_cache(4096)
def game_id(race_id: str, player_id: str) -> str:
    return derived_id("race", race_id, player_id)


def require_valid_start(starts_at: int | None, now: int) -> None:
    if starts_at is not None and not now < starts_at <= now + MAX_DAYS_AHEAD * DAY:
        problem = "has passed" if starts_at <= now else f"is more than {MAX_DAYS_AHEAD} days ahead"
        raise Refusal("bad_request", f"that starting time {problem}")


def decide(race: Race | None, command: Command, now: int) -> list[Event]:
    if isinstance(command, Created) and command.match and not race:
        rivals = (Entered(player) for player in command.match.skills if player != command.host)
        return [command, *rivals, Started(now + COUNTDOWN_MS)]
    if isinstance(command, Created):
        return [] if race else [command]
    if race is None:
        raise Refusal("not_found", "there is no such race")
    match command:
        case Join(player) if player not in race.entrants:
            _require_admission(race, command, now)
            return [Entered(player)]
        case Leave(player) if player in race.entrants:
            _require_open(race, now)
            return _leave(race, player)
        case Drop(players):
            return _drop(race, players)
        case Replan():
            return _replan(race, command, now)
        case Remove():
            return _remove(race, command)
        case Seat(players):
            return [Seated(player) for player in players if player in race.unseated]
        case Start(player) if player != race.host:
            raise Refusal("forbidden", "only the host can start the race")
        case Start() if race.starts_at is None:
            _require_open(race, now)
            if race.terms.starts_at:
                raise Refusal("forbidden", "this race starts by itself, at the time that was set")
            if len(race.entrants) < 2:
                raise Refusal("forbidden", "a race needs two players; share its link and wait for a rival")
            return [Started(now + COUNTDOWN_MS)]
        case LinkRematch(new, replacing) if race.rematch == replacing != new:
            return [Rematched(new)]
        case Advance(status) if status == race.status != "finished":
            return _advance(race, command)
    return []


def _require_open(race: Race, now: int) -> None:
    closed = race.due_at is None or now >= race.due_at
    if race.starts_at is not None or (closed and race.terms.starts_at and race.entrants):
        raise Refusal("forbidden", "the race has already started")
    if closed:
        raise Refusal("forbidden", "the race was abandoned")


def _require_admission(race: Race, join: Join, now: int) -> None:
    if not (race.entrants and race.admits_latecomers(now)):
        _require_open(race, now)
    if race.starts_at is not None and now < race.starts_at - _CLOCK_TOLERANCE_MS:
        # A latecomer's game is timed from the start, so it could be studied at no cost until then.
        raise Refusal("forbidden", "the race began early, because the clock was wrong; join at its set time")
    if join.player in race.removed:
        raise Refusal("forbidden", "the host has removed you from this race")
    if join.bot and not race.terms.bots:
        raise Refusal("forbidden", "this race takes no bots")
    if len(set(race.entrants) - join.gone) >= race.terms.capacity:
        raise Refusal("limit", f"this race is full; it takes {race.terms.capacity} players")
    departures = len(race.leavers) + len(race.removed) - len(race.terms.barred)
    if race.leavers.count(join.player) > _MAX_RETURNS or departures >= _MAX_LEAVERS:
        raise Refusal("limit", "this race has been joined and left too often")


def _leave(race: Race, player: str) -> list[Event]:
    """A scheduled race stays open without entrants, since others may yet come."""
    deserted = len(race.entrants) == 1 and not race.terms.starts_at
    return [Left(player), Finished()] if deserted else [Left(player)]


def _drop(race: Race, gone: frozenset[str]) -> list[Event]:
    heir = next((player for player in race.holders if player not in gone), None)
    if race.status == "open":
        events: list[Event] = [Left(player) for player in race.entrants if player in gone]
        return events if heir else [*events, Finished()]
    return [HostPassed(heir)] if heir and race.host in gone and race.status != "finished" else []


def _replan(race: Race, replan: Replan, now: int) -> list[Event]:
    if replan.host not in (None, race.host):
        raise Refusal("forbidden", "only the host, or the owner of its club, can move or call off a race")
    if race.abandoned and replan.starts_at is None:
        return []
    _require_open(race, now)
    if replan.starts_at is None:
        return [Finished()]
    if replan.starts_at == race.terms.starts_at:
        return []
    require_valid_start(replan.starts_at, now)
    if len(race.rescheduled_at) >= _MAX_RESCHEDULINGS:
        raise Refusal("limit", f"a race can be moved {_MAX_RESCHEDULINGS} times")
    return [Rescheduled(replan.starts_at)]


def _remove(race: Race, remove: Remove) -> list[Event]:
    if remove.host != race.host:
        raise Refusal("forbidden", "only the host can remove an entrant")
    if remove.player == race.host:
        raise Refusal("forbidden", "the host cannot be removed, but can leave before the start")
    if remove.player in race.removed:
        return []
    if remove.player not in race.entrants:
        raise Refusal("not_found", "that player is not in this race")
    if race.status != "open" and not (remove.player in race.latecomers and remove.game_ended):
        raise Refusal("forbidden", "after the start, only a latecomer who has not moved can be removed")
    return [Removed(remove.player)]


def _advance(race: Race, advance: Advance) -> list[Event]:
    if race.status == "open":
        return [Started(race.terms.starts_at) if race.terms.starts_at and race.entrants else Finished()]
    if race.status == "starting":
        return [AllDealt()]
    return [Finished()] if advance.latecomers == race.latecomers and not race.unseated else []


def _without(players: tuple[str, ...], player_id: str) -> tuple[str, ...]:
    return tuple(other for other in players if other != player_id)


def evolve(race_id: str, race: Race | None, event: Event, at: int) -> Race:
    match race, event:
        case None, Created():
            require_known_format(event.format)
            return Race(race_id, event, at, (event.host,), removed=event.barred, entered_at={event.host: at})
        case Race(), Entered(player):
            race = replace(race, entrants=(*race.entrants, player), entered_at=race.entered_at | {player: at})
            if race.status == "open":
                return race
            return replace(race, latecomers=(*race.latecomers, player), unseated=(*race.unseated, player))
        case Race(), Seated(player):
            return replace(race, unseated=_without(race.unseated, player))
        case Race(), Left(player):
            return replace(race, entrants=_without(race.entrants, player), leavers=(*race.leavers, player))
        case Race(), Removed(player):
            return replace(
                race,
                entrants=_without(race.entrants, player),
                latecomers=_without(race.latecomers, player),
                unseated=_without(race.unseated, player),
                removed=(*race.removed, player),
            )
        case Race(), Started():
            return replace(race, status="starting", starts_at=event.starts_at)
        case Race(), AllDealt():
            return replace(race, status="running")
        case Race(), Finished():
            return replace(race, status="finished", finished_at=at)
        case Race(), Rematched():
            return replace(race, rematch=event.race)
        case Race(), Rescheduled():
            terms = replace(race.terms, starts_at=event.starts_at)
            return replace(race, terms=terms, rescheduled_at=(*race.rescheduled_at, at))
        case Race(), HostPassed():
            return replace(race, later_host=event.player)
    raise ValueError("a race's stream begins with one `created`")


def _references(race: Race) -> Iterator[str]:
    yield from (f"player:{player}" for player in race.entrants)
    yield from (f"game:{game}" for game in race.games)
    if race.terms.club:
        yield f"club:{race.terms.club}"


RACE = Aggregate[Race, Event, Command](
    kind="race",
    events=Event,
    decide=decide,
    evolve=evolve,
    references=_references,
    # After its games: a node would take a running race without them for a finished one.
    restore_order=1,
)
