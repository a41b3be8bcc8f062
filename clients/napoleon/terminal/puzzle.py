"""A puzzle's answer as it is entered, the words about it, and puzzles line by line."""

import asyncio
from collections.abc import Sequence
from functools import reduce

from napoleon.client import Board, Client, IllegalMove, NapoleonError, Puzzle, PuzzleResult, split_moves
from napoleon.rules import RulesError, legal_moves, play

from .lines import complain, say
from .stdin import Stdin
from .words import count

_WORDS = "undo, board, legal, resign"


def board_after(puzzle: Puzzle, moves: Sequence[str]) -> Board:
    try:
        return Board.from_position(reduce(play, moves, puzzle.board.position()))
    except RulesError as error:
        raise IllegalMove(str(error)) from None


def legal_after(puzzle: Puzzle, moves: list[str]) -> list[str]:
    return legal_moves(board_after(puzzle, moves).position())


def task(puzzle: Puzzle) -> str:
    return f"Bring a card home in {count(puzzle.moves, 'move')}, and keep the game winnable."


def verdict(result: PuzzleResult) -> str:
    said = "Solved." if result.solved else "Not solved."
    if result.trapped:
        said = "A trap: a card is home, but the game is proven lost."
    change = "not rated" if result.change is None else f"{result.change:+}"
    return f"{said} Rating {result.rating.value}{'?' * result.rating.provisional} ({change})."


async def solve(client: Client, puzzle: Puzzle) -> bool:
    """Reads moves until they are an answer. Tells whether the puzzle was solved."""
    say(f"puzzle {puzzle.id}: {puzzle.variant}, rated {puzzle.rating}", *str(puzzle.board).splitlines())
    say(task(puzzle), f"Type moves such as t3-f1, or: {_WORDS}. The last move is your answer.")
    moves = await _read_answer(puzzle)
    if moves is None:
        say("The puzzle is not answered.")
        return False
    result = await client.answer_puzzle(puzzle, moves)
    say(verdict(result), f"Solution: {' '.join(result.solution)}")
    if result.trap:
        say(f"As quick, but loses the game: {' '.join(result.trap)}")
    if source := result.source:
        say(f"From {client.server}/game/{source.game}, after event {source.seq}")
    say(f"Share it: {client.server}/puzzle/{puzzle.id}")
    return result.solved


async def _read_answer(puzzle: Puzzle) -> list[str] | None:
    """None if the input ends first. A line with a move that is refused is not played at all."""
    source, never = Stdin(), asyncio.Future[object]()
    moves: list[str] = []
    while len(moves) < puzzle.moves:
        line = await source.line(unless=never)
        word = "quit" if line is None else line.strip().lower()
        if word in ("quit", "resign"):
            return None if word == "quit" else []
        if word == "undo":
            del moves[-1:]
        elif word == "board":
            say(*str(board_after(puzzle, moves)).splitlines())
        elif word == "legal":
            say(" ".join(legal_after(puzzle, moves)) or "There is no legal move.")
        else:
            try:
                longer = [*moves, *split_moves(word)]
                board_after(puzzle, longer)
                moves = longer
            except NapoleonError as error:
                complain(f"line {source.number}: {error.message}")
    return moves
