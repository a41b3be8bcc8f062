"""A copier's ways of disguising a line of deal 1."""

from napoleon.rules import VARIANTS
from napoleon.rules import game as rules
from napoleon.rules.notation import split_move
from tests.support.games import KLEINE


def disguised(line, rng, variant=KLEINE):
    """The same line, with neighbouring moves on different piles swapped wherever the rules allow."""
    line, games = list(line), [rules.new_game(VARIANTS[variant], 1)]
    for _ in range(3):
        del games[1:]
        for at in range(len(line) - 1):
            game, (one, other) = games[-1], line[at : at + 2]
            apart = not {*split_move(one)[:2]} & {*split_move(other)[:2]}
            early = rules.evolve(game, rules.Moved(other)) if apart and other in game.legal else None
            if early and one in early.legal and rng.random() < 0.8:
                line[at : at + 2] = other, one
            games.append(rules.evolve(game, rules.Moved(line[at])))
    return line


def with_detour(line):
    """The same line, with a card moved there and back at the first chance."""
    game = rules.new_game(VARIANTS[KLEINE], 1)
    for at, move in enumerate(line):
        for there in game.legal:
            source, target, _ = split_move(there)
            if (back := f"{target}-{source}") in rules.evolve(game, rules.Moved(there)).legal:
                return [*line[:at], there, back, *line[at:]]
        game = rules.evolve(game, rules.Moved(move))
    raise AssertionError("the line allows no detour")
