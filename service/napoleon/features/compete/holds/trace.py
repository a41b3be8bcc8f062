"""How an attempt was played, and the findings that hold it. No real players' data is behind a threshold."""

from collections.abc import Iterable, Iterator, Mapping
from typing import NamedTuple

from napoleon.features.play.games.model import GameState, Step
from napoleon.rules.game import Moved, Undone

from .line import Line, Made, common_start

FEWEST_COMMANDS, FASTEST_MS = 20, 250
REPEATED_MOVES = 40
_FEWEST_FOLLOWED, _FOLLOWED_SHARE = 10, 0.9
_LONGEST_LINE, _MOST_JOINS = 400, 8
"""Only this many moves of a line are compared, from this many positions, which bounds the work."""


class Overlap(NamedTuple):
    """What an attempt has in common with another."""

    shared: Mapping[int, int] = {}
    """By the place of each move in its line, the place in the other's."""
    chosen: int = 0
    """Those of the moves that its player chose, rather than left to a collect."""
    followed: int = 0
    """Those of the chosen that already stood in the other's line when its player first made them."""

    @property
    def moves(self) -> int:
        return len(self.shared)

    @property
    def is_later(self) -> bool:
        """Who ends first says nothing: one who watches an honest player can copy them and finish ahead.

        To make that player seem the later, they would have to foresee nearly every move.
        """
        return self.followed > 0 and self.followed >= _FOLLOWED_SHARE * self.chosen

    @property
    def repeats(self) -> bool:
        return self.is_later and self.moves >= REPEATED_MOVES and self.followed >= _FEWEST_FOLLOWED


class Trace:
    def __init__(self, state: GameState) -> None:
        """It is empty until it has been given the game's steps."""
        self.state = state
        self.commands: list[int] = []
        """When each move, undo or collect was stored, in milliseconds since the deal."""
        self.commands_to_best = self.undos = 0
        self._line = Line(state.variant, state.opening.piles)
        self._best_line: list[Made] = []
        self._first_made: dict[bytes | None, tuple[int, bool]] = {}
        """By a move's name: when it was first made, and whether it was chosen."""
        self._brought_home = False

    def add(self, steps: Iterable[Step]) -> None:
        for before, event, after in steps:
            if before is None or not isinstance(event, Moved | Undone):
                continue
            home = isinstance(event, Moved) and after.game.position.home > before.game.position.home
            # A collect is stored as moves to the foundations that all bear one time.
            chosen = not (home and self._brought_home and after.at == before.at)
            self._brought_home = home
            if chosen:
                self.commands.append(after.at - after.started_at)
            if isinstance(event, Moved):
                self._first_made.setdefault(self._line.play(event.move, after.at).name, (after.at, chosen))
            else:
                self._line.undo()
                self.undos += 1
            if after.best != before.best:
                self.commands_to_best, self._best_line = len(self.commands), self._line.made[:_LONGEST_LINE]

    @property
    def too_fast(self) -> bool:
        """By the time since the deal, since moves that were made offline arrive in a burst."""
        commands = self.commands_to_best
        return commands >= FEWEST_COMMANDS and self.state.best.ms < FASTEST_MS * commands

    @property
    def lines(self) -> list[list[Made]]:
        """The line that stands, and the line to the best point if some of that has been taken back."""
        last = self._line.made[:_LONGEST_LINE]
        return [last] if last[: len(self._best_line)] == self._best_line else [self._best_line, last]

    def overlap(self, other: "Trace") -> Overlap:
        found = (run for own in self.lines for theirs in other.lines for run in self.runs(own, theirs))
        return max(found, key=lambda overlap: (overlap.repeats, overlap.is_later, overlap.moves))

    def runs(self, own: list[Made], theirs: list[Made]) -> Iterator[Overlap]:
        """What two lines share from the deal, and from where this one joins the other, as after a detour."""

        def run(after: tuple[int, int]) -> Overlap:
            shared = common_start(self.state.variant, own, theirs, after)
            followed = []
            for place, their_place in shared.items():
                at, chosen = self._first_made[own[place].name]
                # A spectator could join an honest line near its end, and foresee the cards going home.
                if chosen and not (own[place].home and after[0] >= 0):
                    followed.append(theirs[their_place].at < at)
            return Overlap(shared, len(followed), sum(followed))

        yield (last := run((-1, -1)))
        reached = {made.position: place for place, made in reversed([*enumerate(theirs)])}
        covered: set[int] = set()
        joins = 0
        for place, made in enumerate(own[:-REPEATED_MOVES]):
            if last.repeats or joins == _MOST_JOINS:
                return
            joined = reached.get(made.position)
            if made.name and place not in covered and joined is not None and theirs[joined].at < made.at:
                yield (last := run((place, joined)))
                covered.update(last.shared)
                joins += 1

    def nearest(self, others: Iterable["Trace"]) -> tuple[str | None, Overlap]:
        """The game whose earlier line has most in common with this one's. Of equals, the first begun."""
        ordered = sorted(others, key=lambda other: other.state.started_at)
        found = (
            (other.state.id, self.overlap(other)) for other in ordered if other.state.id != self.state.id
        )
        earlier = [(game, overlap) for game, overlap in found if overlap.is_later]
        return max(earlier, key=lambda pair: (pair[1].repeats, pair[1].moves), default=(None, Overlap()))
