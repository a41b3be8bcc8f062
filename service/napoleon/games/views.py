"""What a viewer is shown of a game. Every frame and route that holds a card is made here, for a `Sight`."""

from collections.abc import Iterable

from msgspec import UNSET, Struct, UnsetType
from msgspec.structs import asdict

from napoleon.protocol.codec import Message
from napoleon.rules import Position, legal_moves
from napoleon.rules.cards import CARD_NAMES, HIDDEN, card_names
from napoleon.rules.game import Ended, Hinted, Moved, Undone
from napoleon.rules.tables import tables

from .state import GameState, Step


class Sight(Struct, frozen=True):
    """What one viewer may see of one game. `contests.fair_play` decides it."""

    board: bool
    legal: bool
    """True for the game's own player alone."""
    deal: bool


class WireEvent(Struct, gc=False):
    """An event as clients get it. Fields that are unset are not sent."""

    seq: int
    at: int
    kind: str
    home: int
    moves: int
    move: str | UnsetType | None = UNSET
    cards: list[str] | UnsetType = UNSET
    piles: dict[str, list[str]] | UnsetType = UNSET
    locked: list[str] | UnsetType = UNSET
    direction: str | UnsetType | None = UNSET
    verdict: str | UnsetType = UNSET
    outcome: str | UnsetType = UNSET


def _piles(position: Position) -> dict[str, list[str]]:
    piles = position.to_names()
    if "stock" in piles:
        piles["stock"] = [CARD_NAMES[HIDDEN]] * len(piles["stock"])
    return piles


def _board(position: Position) -> Message:
    return {"piles": _piles(position), "locked": position.locked, "direction": position.direction}


def view(state: GameState, sight: Sight, player: Message, watchers: int) -> Message:
    game = state.game
    return {
        **asdict(state.summary()),
        "deal": state.dealt.deal if sight.deal else None,
        "player": player,
        "closes_at": state.dealt.closes_at,
        "seq": game.seq,
        "watchers": watchers,
        "veiled": not sight.board,
        **(_board(game.position) if sight.board else dict.fromkeys(("piles", "locked", "direction"))),
        "legal": game.legal if sight.legal else None,
    }


def update(state: GameState, events: list[WireEvent], sight: Sight) -> Message:
    game = state.game
    legal = [] if game.outcome else legal_moves(game.position)
    return {
        "game": state.id,
        "events": events,
        "status": game.outcome or ("playing" if legal else "blocked"),
        "legal": legal if sight.legal else None,
    }


_KINDS = {Moved: "moved", Undone: "undone", Hinted: "hinted", Ended: "ended"}


def wire_events(steps: Iterable[Step], sight: Sight) -> list[WireEvent]:
    events = []
    for before, event, after in steps:
        game, position = after.game, after.game.position
        wire = WireEvent(game.seq, after.at, _KINDS.get(type(event), "dealt"), position.home, game.moves)
        events.append(wire)
        if type(event) is Ended:
            wire.outcome = event.outcome
        elif not sight.board:
            continue
        elif before is None:
            wire.piles, wire.locked, wire.direction = _piles(position), position.locked, position.direction
        elif isinstance(event, Moved):
            _add_move(wire, event.move, position, before.game.position, position)
        elif type(event) is Hinted:
            wire.verdict, wire.move = event.verdict, game.plan[0] if game.plan else None
        elif undone := before.game.last:
            _add_move(wire, undone.move, before.game.position, before.game.position, position)
    return events


def _add_move(wire: WireEvent, move: str, made: Position, before: Position, after: Position) -> None:
    """`made` is whichever of the two positions has the move on the board."""
    _, target, size = tables(made.variant).steps[move]
    wire.move = move
    wire.cards = card_names(made.piles[target][-size:]) if size > 1 else [CARD_NAMES[made.tops[target]]]
    if after.holding != before.holding:
        wire.locked = after.locked
    if after.direction != before.direction:
        wire.direction = after.direction
