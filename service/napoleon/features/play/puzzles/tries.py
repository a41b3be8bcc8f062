"""The stream `try:ID`: what one player has had of one puzzle. Its events are stored data."""

from msgspec import Struct
from msgspec.structs import replace

from napoleon.eventlog.aggregate import Aggregate
from napoleon.eventlog.format import STORE_FORMAT, require_known_format
from napoleon.features.compete.ratings.model import Change, Skill, change
from napoleon.runtime.ids import derived_id
from napoleon.solver.puzzles import Line

from .model import Verdict


class Given(Struct, frozen=True, array_like=True, tag="given"):
    player: str
    puzzle: str
    kept: bool = False
    """It was given with its solution, for offline, so no answer is rated."""
    format: int = STORE_FORMAT


class Answered(Struct, frozen=True, array_like=True, tag="answered"):
    """The first answer, with both ratings as they were before it."""

    moves: Line
    verdict: Verdict
    own: Skill
    puzzle: Skill
    moves_puzzle: bool
    """Whether it counts toward the puzzle's rating too."""
    key: str | None = None

    @property
    def solved(self) -> bool:
        return self.verdict == "solved"

    def own_change(self) -> Change:
        return change(self.own, self.puzzle, float(self.solved))


Event = Given | Answered


class Answer(Struct):
    given: Given
    """For a puzzle that the player found by its link."""
    answered: Answered


Command = Given | Answer


class Try(Struct, frozen=True):
    given: Given
    at: int
    answered: Answered | None = None

    @property
    def rated(self) -> Answered | None:
        return None if self.given.kept else self.answered


def try_id(player_id: str, puzzle_id: str) -> str:
    """There is one stream for the pair, so there can be only one first answer."""
    return derived_id("try", player_id, puzzle_id)


def decide(state: Try | None, command: Command, now: int) -> list[Event]:
    if isinstance(command, Given):
        return [] if state else [command]
    if state is None:
        # New guests could otherwise be sent to fail at a chosen puzzle, until it was worth many points.
        answered = command.answered
        return [
            command.given,
            replace(answered, moves_puzzle=False) if answered.own.provisional else answered,
        ]
    return [] if state.answered else [command.answered]


def evolve(id_: str, state: Try | None, event: Event, at: int) -> Try:
    if state is None and isinstance(event, Given):
        require_known_format(event.format)
        return Try(event, at)
    if state is None or state.answered or isinstance(event, Given):
        raise ValueError("a try is one `given`, and then at most one `answered`")
    return replace(state, at=at, answered=event)


TRY = Aggregate[Try, Event, Command](
    kind="try",
    events=Event,
    decide=decide,
    evolve=evolve,
    references=lambda state: (f"player:{state.given.player}", f"puzzle:{state.given.puzzle}"),
)
