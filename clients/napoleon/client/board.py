"""A board, and the events that change it. Neither knows any rule."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

from msgspec import UNSET, Struct

from napoleon.protocol import games
from napoleon.rules import Position, parse_variant
from napoleon.rules.notation import split_move

HIDDEN = "??"


@dataclass(frozen=True, slots=True, eq=False, repr=False)
class Board(Mapping[str, tuple[str, ...]]):
    """An immutable, hashable map from pile names to cards, bottom to top."""

    variant: str
    _names: tuple[str, ...]
    _piles: tuple[tuple[str, ...], ...]
    locked: tuple[str, ...] = ()
    direction: str | None = None

    @classmethod
    def from_view(cls, variant: str, view: Mapping[str, Any]) -> "Board":
        """The board in a view or a `dealt` event, as the protocol sends them."""
        return board_of(variant, view["piles"], view.get("locked") or (), view.get("direction"))

    @classmethod
    def from_position(cls, position: Position) -> "Board":
        """A rules-core position as a player sees it: with the stock face down."""
        piles = position.to_names()
        if "stock" in piles:
            piles["stock"] = [HIDDEN] * len(piles["stock"])
        return board_of(position.variant.id, piles, position.locked, position.direction)

    def position(self) -> Position:
        """The board for `napoleon.rules`, to look ahead. A card drawn there stays unknown and cannot move."""
        return Position.from_names(parse_variant(self.variant), self)

    def top(self, pile: str) -> str | None:
        """The card in play on a pile, or None if it is empty."""
        cards = self[pile]
        return cards[-1] if cards else None

    def __getitem__(self, pile: str) -> tuple[str, ...]:
        try:
            return self._piles[self._names.index(pile)]
        except ValueError:
            raise KeyError(pile) from None

    def __iter__(self) -> Iterator[str]:
        return iter(self._names)

    def __len__(self) -> int:
        return len(self._names)

    def __hash__(self) -> int:
        return hash(frozenset(self.items()))

    def __repr__(self) -> str:
        piles = " | ".join(f"{name} {self._spell(name)}" for name in self)
        return f"<Board {self.variant}: {piles}>"

    def __str__(self) -> str:
        width = max(map(len, self))
        lines = [f"{name:<{width}}  {self._spell(name)}" for name in self]
        if self.direction:
            lines.append(f"The foundations build {self.direction}.")
        return "\n".join(lines)

    def _spell(self, pile: str) -> str:
        cards = self[pile]
        text = f"{HIDDEN} x{len(cards)}" if HIDDEN in cards else " ".join(cards) or "--"
        return f"{text} (locked)" if pile in self.locked else text


def board_of(
    variant: str, piles: Mapping[str, Sequence[str]], locked: Sequence[str], direction: str | None
) -> Board:
    return Board(variant, tuple(piles), tuple(map(tuple, piles.values())), tuple(locked), direction)


class Event(Struct, frozen=True):
    """One thing that happened in a game.

    `kind` is `dealt`, `moved`, `undone`, `hinted`, `ended`, a shared game's `opened`, `joined`, `left` or
    `removed`, or one that a later server adds. The SDK adds `reset`: the server's history is no longer the
    one that was sent, and the game goes on from `board`.
    """

    seq: int
    at: int
    kind: str
    home: int
    moves: int
    move: str | None = None
    cards: tuple[str, ...] = ()
    verdict: str | None = None
    outcome: str | None = None
    board: Board | None = None
    """The board after this event; None while the game is veiled."""
    by: str | None = None
    """In a shared game, the id of the player who caused it."""
    player: str | None = None
    """The id of the guest who `joined`, `left` or was `removed`."""

    def __str__(self) -> str:
        words = (self.kind, self.verdict, self.move, *self.cards, self.outcome)
        return f"{self.seq} {' '.join(filter(None, words))} ({self.home} home)"

    def __repr__(self) -> str:
        return f"<Event {self}>"


def read_event(variant: str, board: Board | None, event: games.Event) -> Event:
    """An event as the protocol sends it, with the board that it leads to."""
    return Event(
        event.seq,
        event.at,
        event.kind,
        event.home,
        event.moves,
        event.move or None,
        tuple(event.cards or ()),
        event.verdict or None,
        event.outcome or None,
        _board_after(variant, board, event),
        event.by or None,
        event.player or None,
    )


def with_boards(
    variant: str, events: Iterable[games.Event], earlier: tuple[Event, ...] = ()
) -> tuple[Event, ...]:
    """The earlier events, and then these with the boards that they lead to."""
    read = list(earlier)
    for event in events:
        read.append(read_event(variant, read[-1].board if read else None, event))
    return tuple(read)


def _board_after(variant: str, board: Board | None, event: games.Event) -> Board | None:
    if event.piles:
        return board_of(variant, event.piles, event.locked or (), event.direction or None)
    if board is None:
        return None
    piles = list(board._piles)
    if event.kind in ("moved", "undone"):
        if not event.move:
            return None
        source, target, size = split_move(event.move)
        if event.kind == "undone":
            source, target = target, source
        piles[board._names.index(source)] = board[source][:-size]
        piles[board._names.index(target)] += (HIDDEN,) if target == "stock" else tuple(event.cards or ())
    return replace(
        board,
        _piles=tuple(piles),
        locked=board.locked if event.locked is UNSET else tuple(event.locked),
        direction=board.direction if event.direction is UNSET else event.direction,
    )
