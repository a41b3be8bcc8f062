"""What a viewer is shown of a game. Every frame and route that holds a card is made here, for a `Sight`."""

from collections.abc import Iterable
from typing import NamedTuple

from msgspec.structs import asdict

from napoleon.protocol.codec import Message
from napoleon.rules import Position, legal_moves
from napoleon.rules.cards import CARD_NAMES, HIDDEN, card_names
from napoleon.rules.game import Ended, Hinted, Moved, Undone
from napoleon.rules.tables import tables

from .state import GameState, Step


class Sight(NamedTuple):
    """What one viewer may see of one game. `contests.fair_play` decides it."""

    board: bool
    legal: bool
    """True for the game's own player alone."""
    deal: bool


def _board(position: Position) -> Message:
    piles = position.to_names()
    if "stock" in piles:
        piles["stock"] = [CARD_NAMES[HIDDEN]] * len(piles["stock"])
    return {"piles": piles, "locked": position.locked, "direction": position.direction}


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


def update(state: GameState, events: list[Message], sight: Sight) -> Message:
    game = state.game
    legal = [] if game.outcome else legal_moves(game.position)
    return {
        "game": state.id,
        "events": events,
        "status": game.outcome or ("playing" if legal else "blocked"),
        "legal": legal if sight.legal else None,
    }


_KINDS = {Moved: "moved", Undone: "undone", Hinted: "hinted", Ended: "ended"}


def wire_events(steps: Iterable[Step], sight: Sight) -> list[Message]:
    events = []
    for before, event, after in steps:
        game = after.game
        wire: Message = {
            "seq": game.seq,
            "at": after.at,
            "kind": _KINDS.get(type(event), "dealt"),
            "home": game.position.home,
            "moves": game.moves,
        }
        events.append(wire)
        if isinstance(event, Ended):
            wire["outcome"] = event.outcome
        elif not sight.board:
            continue
        elif before is None:
            wire |= _board(game.position)
        elif isinstance(event, Moved):
            _add_move(wire, event.move, game.position, before.game.position, game.position)
        elif isinstance(event, Hinted):
            wire |= {"verdict": event.verdict, "move": game.plan[0] if game.plan else None}
        elif undone := before.game.last:
            _add_move(wire, undone.move, before.game.position, before.game.position, game.position)
    return events


def _add_move(wire: Message, move: str, made: Position, before: Position, after: Position) -> None:
    """`made` is whichever of the two positions has the move on the board."""
    _, target, size = tables(made.variant).steps[move]
    wire["move"] = move
    wire["cards"] = card_names(made.piles[target][-size:]) if size > 1 else [CARD_NAMES[made.tops[target]]]
    if after.holding != before.holding:
        wire["locked"] = after.locked
    if after.direction != before.direction:
        wire["direction"] = after.direction
