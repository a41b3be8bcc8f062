"""A game's events with their boards, to step through."""

from itertools import zip_longest

from msgspec import Struct

from napoleon.protocol import games
from napoleon.protocol.service import VariantInfo
from napoleon.rules.describe import describe
from napoleon.rules.game import Ended, Moved, Undone, evolve, new_game
from napoleon.rules.notation import split_move
from napoleon.rules.records import RecordError, read_record

from .board import Board, Event, read_event, with_boards
from .errors import BadRequest
from .models import Player, parse


class Replay(Struct, frozen=True):
    variant: VariantInfo
    deal: str | None
    player: str | None
    """The player's name."""
    events: tuple[Event, ...]
    """From the deal on, each with its board."""
    game: str | None = None
    """The id of the stored game whose events these are."""
    players: tuple[Player, ...] = ()
    """All who have had a seat at a stored game, its owner first; or those whom a record names."""

    def maker(self, event: Event) -> Player | None:
        """Who caused an event of a shared game."""
        return next((player for player in self.players if player.id == event.by), None)

    def line(self, seq: int | None = None) -> tuple[str, ...]:
        """The moves from the deal to the board after event `seq`, or to the last, less those taken back."""
        moves: list[str] = []
        for event in self.events[:seq]:
            if event.kind == "moved" and event.move:
                moves.append(event.move)
            elif event.kind == "undone":
                del moves[-1:]
        return tuple(moves)

    def best_play(self, analysis: games.Analysis) -> "Replay":
        """The game as far as it could be won, and then the analysis's win."""
        if analysis.last_winnable_seq is None:
            raise BadRequest("no position of this game is proven winnable")
        kept = self.events[: analysis.last_winnable_seq]
        events = with_boards(self.variant.id, analysis.line_events, kept)
        return Replay(self.variant, self.deal, None, events, players=self.players)

    @classmethod
    def from_record(cls, data: bytes | str) -> "Replay":
        """Needs no server. A record holds no times, so each `at` is 0."""
        try:
            record = read_record(data)
        except RecordError as error:
            raise BadRequest(str(error)) from error
        game = new_game(record.variant, record.deal)
        events = [Event(1, 0, "dealt", game.position.home, 0, board=Board.from_position(game.position))]
        for stored, maker in zip_longest(record.events, record.makers):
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
            if maker:
                fields["by"] = maker
            events.append(read_event(record.variant.id, events[-1].board, parse(fields, games.Event)))
        variant = parse(describe(record.variant), VariantInfo)
        players = tuple(Player(name, name) for name in dict.fromkeys(record.makers) if name)
        return cls(variant, str(record.deal), record.headers.get("player"), tuple(events), players=players)
