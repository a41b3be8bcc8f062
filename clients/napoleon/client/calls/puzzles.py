"""Puzzles: bring a card home in the fewest moves, and keep the game winnable."""

from collections.abc import Iterable

from msgspec import Struct

from napoleon.protocol import puzzles as wire
from napoleon.protocol.games import New

from ..board import Board, board_of
from ..connection import AUTO_ID
from ..game import Game, new_key, open_game
from ..inputs import split_moves, variant_id
from .base import ClientBase

PuzzleResult = wire.AnswerReply


class Puzzle(Struct, frozen=True):
    """No fewer than `moves` moves bring a card home. `board.position()` gives it to `napoleon.rules`."""

    id: str
    variant: str
    board: Board
    moves: int
    rating: int


def _read(puzzle: wire.Puzzle) -> Puzzle:
    board = board_of(puzzle.variant, puzzle.board.piles, puzzle.board.locked, puzzle.board.direction)
    return Puzzle(puzzle.id, puzzle.variant, board, puzzle.moves, puzzle.rating)


class PuzzleCalls(ClientBase):
    async def next_puzzle(self, variant: str | None = None) -> Puzzle:
        """One that suits your rating and that you have not had. It is the same until you answer it."""
        request = wire.PuzzleNext(AUTO_ID, None if variant is None else variant_id(variant))
        return _read((await self._connection.ask(request, wire.PuzzleReply)).puzzle)

    async def puzzle(self, puzzle_id: str = "daily") -> Puzzle:
        """The puzzle with this id, or by default today's."""
        return _read((await self._get(wire.OnePuzzle, "puzzles", puzzle_id)).puzzle)

    async def answer_puzzle(self, puzzle: Puzzle, moves: str | Iterable[str] = ()) -> PuzzleResult:
        """No moves give it up. Only your first answer to a puzzle is rated."""
        line = split_moves(moves if isinstance(moves, str) else " ".join(moves))
        request = wire.PuzzleAnswer(AUTO_ID, puzzle.id, tuple(line), key=new_key())
        return await self._connection.ask(request, PuzzleResult)

    async def keep_puzzles(self) -> tuple[wire.KeptPuzzle, ...]:
        """Up to five with their solutions, for offline. They are never rated for you."""
        return (await self._connection.ask(wire.PuzzleKeep(AUTO_ID), wire.KeptReply)).puzzles

    async def practise_puzzle(self, puzzle: Puzzle, result: PuzzleResult, moves: Iterable[str] = ()) -> Game:
        """Starts a practice game on an answered puzzle's board, or on the board after `moves`."""
        request = New(AUTO_ID, puzzle.variant, result.deal, moves=(*result.lead_in, *moves), key=new_key())
        return await open_game(self._following, request)
