"""The house bots: who they are, and what they play."""

from collections.abc import Iterator, Sequence
from random import Random
from typing import NamedTuple

from napoleon.features.compete.ratings.model import PROVISIONAL_GAMES, Skill
from napoleon.rules import Position, legal_moves, play
from napoleon.rules.game import Play, Undo
from napoleon.rules.legal import DRAW
from napoleon.runtime.clock import SECOND
from napoleon.runtime.ids import derived_id

_DEVIATION = 60
_FIRST_LOOK, _PAUSE, _PAUSE_CHANCE = 3, 3, 0.07
"""The first look at the deal, and a pause for thought, take this many times as long as a move."""
_LEAST_MS = 400


class HouseBot(NamedTuple):
    title: str
    rating: int
    seconds: float
    """For an ordinary move."""
    mistakes: float
    """The chance, before each move of the winning line, of straying from it and having to undo."""

    @property
    def id(self) -> str:
        return derived_id("house bot", self.title)

    @property
    def name(self) -> str:
        return f"House bot {self.title}"

    @property
    def skill(self) -> Skill:
        return Skill(self.rating, _DEVIATION, PROVISIONAL_GAMES)


HOUSE_BOTS = {
    bot.id: bot
    for bot in (
        HouseBot("Drummer", 700, 11, 0.5),
        HouseBot("Cadet", 950, 8, 0.35),
        HouseBot("Corporal", 1200, 6, 0.25),
        HouseBot("Sergeant", 1450, 4.2, 0.17),
        HouseBot("Captain", 1700, 3, 0.1),
        HouseBot("Colonel", 1950, 2.1, 0.06),
        HouseBot("Marshal", 2200, 1.3, 0.03),
    )
}


def nearest_bot(rating: int) -> HouseBot:
    return min(HOUSE_BOTS.values(), key=lambda bot: abs(bot.rating - rating))


class Turn(NamedTuple):
    after_ms: int
    action: Play | Undo


def turns(bot: HouseBot, position: Position, line: Sequence[str], seed: str) -> Iterator[Turn]:
    """A whole game. It depends on the arguments alone, so any node can go on from the number of events."""
    chance = Random(seed)

    def turn(action: Play | Undo, slowness: float = 1) -> Turn:
        ms = bot.seconds * SECOND * slowness * chance.lognormvariate(-0.1, 0.45)
        return Turn(max(_LEAST_MS, round(ms)), action)

    for number, move in enumerate(line):
        slowness = _PAUSE if chance.random() < _PAUSE_CHANCE else 1
        if number and chance.random() < bot.mistakes:
            strays = _stray(position, move, chance)
            yield from (turn(Play(stray)) for stray in strays)
            yield from (turn(Undo(), 0.5) for _ in strays)
        yield turn(Play(move), slowness if number else _FIRST_LOOK)
        position = play(position, move)


def _stray(position: Position, right: str, chance: Random) -> list[str]:
    """A few moves that lead nowhere. A draw could not be undone, and a card home would count for good."""
    moves: list[str] = []
    for _ in range(chance.randint(1, 3)):
        others = [move for move in legal_moves(position) if move not in (right, DRAW)]
        idle = [move for move in others if play(position, move).home == position.home]
        if idle:
            moves.append(chance.choice(idle))
            position = play(position, moves[-1])
    return moves
