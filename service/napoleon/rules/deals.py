"""Deals by number. The same number gives the same game as in PySolFC."""

import random
from collections.abc import Iterator

from .errors import NotationError
from .notation import FIRST_LONG_DEAL, MAX_DEAL
from .position import Position
from .variants import Kind, Variant

_RESERVE_SIZE = 4


def deal(variant: Variant, number: int) -> Position:
    """The opening position of a deal from 1 to 10^20."""
    if not 1 <= number <= MAX_DEAL:
        raise NotationError("a deal number is a whole number from 1 to 10^20")
    pack = _shuffled(variant.decks, number)
    piles = [bytearray() for _ in variant.pile_names]
    for index, card in zip(variant.indexes(Kind.FOUNDATION), _first_cards(variant, pack), strict=False):
        pack.remove(card)
        piles[index].append(card)

    rounds = [
        row for depth in range(max(variant.row_sizes)) for row, n in enumerate(variant.row_sizes) if depth < n
    ]
    for index in (*rounds, *variant.indexes(Kind.RESERVE) * _RESERVE_SIZE, *variant.indexes(Kind.WASTE)):
        piles[index].append(pack.pop() % 52)
    for index in variant.indexes(Kind.STOCK):
        piles[index].extend(card % 52 for card in pack)
    return Position.of(variant, [bytes(pile) for pile in piles])


def _shuffled(decks: int, number: int) -> list[int]:
    """The pack, with the second deck's cards numbered from 52."""
    if decks == 1 and number < FIRST_LONG_DEAL:
        pack = [suit * 13 + rank for rank in range(13) for suit in (0, 3, 2, 1)]
    else:
        pack = list(range(52 * decks))
    for i, j in _swaps(len(pack), number):
        pack[i], pack[j] = pack[j], pack[i]
    return pack


def _swaps(size: int, number: int) -> Iterator[tuple[int, int]]:
    if number < FIRST_LONG_DEAL:
        for i in range(size - 1, 0, -1):
            number = (214013 * number + 2531011) % 2**31
            yield i, (number >> 16) % (i + 1)
    else:
        # Only random() is stable across Python versions; shuffle() and randint() are not.
        generator = random.Random(number)
        for i in range(size - 1, 0, -1):
            yield i, int(generator.random() * (i + 1))


def _first_cards(variant: Variant, pack: list[int]) -> list[int]:
    if not variant.foundations_dealt:
        return []
    return [f.suit * 13 + (f.first_rank if f.builds else pack[-1] % 13) for f in variant.foundations]
