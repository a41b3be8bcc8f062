"""A game's events with their boards, to step through."""

from msgspec import Struct

from napoleon.protocol import games
from napoleon.protocol.service import VariantInfo
from napoleon.rules.describe import describe
from napoleon.rules.game import Ended, Moved, Undone, evolve, new_game
from napoleon.rules.notation import split_move
from napoleon.rules.records import RecordError, read_record

from .board import Board, Event, read_event
from .errors import BadRequest
from .models import parse


class Replay(Struct, frozen=True):
    variant: VariantInfo
    deal: str | None
    player: str | None
    """The player's name."""
    events: tuple[Event, ...]
    """From the deal on, each with its board."""

    @classmethod
    def from_record(cls, data: bytes | str) -> "Replay":
        """Needs no server. A record holds no times, so each `at` is 0."""
        try:
            record = read_record(data)
        except RecordError as error:
            raise BadRequest(str(error)) from error
        game = new_game(record.variant, record.deal)
        events = [Event(1, 0, "dealt", game.position.home, 0, board=Board.from_position(game.position))]
        for stored in record.events:
            before, game = game, evolve(game, stored)
            fields: dict[str, object]
            if isinstance(stored, Ended):
                fields = {"kind": "ended", "outcome": stored.outcome}
            elif isinstance(stored, Moved | Undone):
                made = game if isinstance(stored, Moved) else before
                assert made.last
                _, target, size = split_move(made.last.move)
                fields = {
                    "kind": "moved" if isinstance(stored, Moved) else "undone",
                    "move": made.last.move,
                    "cards": made.position.to_names()[target][-size:],
                    "locked": game.position.locked,
                    "direction": game.position.direction,
                }
            else:
                continue
            fields |= {"seq": len(events) + 1, "at": 0, "home": game.position.home, "moves": game.moves}
            events.append(read_event(record.variant.id, events[-1].board, parse(fields, games.Event)))
        variant = parse(describe(record.variant), VariantInfo)
        return cls(variant, str(record.deal), record.headers.get("player"), tuple(events))
