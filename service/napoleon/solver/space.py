"""The positions that a search walks through, and the moves between them.

A position here is a plain list of piles in the variant's order, and its key is those piles joined into one
string. What builds on what comes from the tables of the rules core.
"""

from collections.abc import Sequence
from typing import Literal

from napoleon.rules import Position
from napoleon.rules.cards import HIDDEN, KING
from napoleon.rules.legal import DRAW
from napoleon.rules.position import holds
from napoleon.rules.tables import EMPTY, move_name, tables
from napoleon.rules.variants import Direction, Kind

from .assumptions import require_supported
from .memo import Memo

SEPARATOR = b"\xff"
_PLAYABLE_DRAWS = 2
"""How many playable cards of the stock one step looks ahead to."""

Piles = list[bytes]
Move = tuple[int, int, int]
"""Source, target and number of cards. Where runs do not move as one, the cards go over one by one.

From the stock, that many cards are drawn, and the last goes on from the waste to the target.
"""
Collect = Literal["nothing", "safe", "everything"]


class Space:
    """Every legal move, but for those that a symmetry or a safe move makes needless.

    Each pruning rule keeps a win reachable if there was one, so exhausting the space proves a loss:

    - Rows are interchangeable unless a lock names them, and so are cells under the same lock, and twin
      foundations of equal height. Only one of such targets is tried, and a key sorts the rows.
    - With a fixed direction and no way back from the foundations, a card that can go home is a base only for
      the card below it, which is home, and the card above it, which can follow it home instead. Without the
      card, every other move of a winning line stays legal, and no lock closes.
    - In Napoleon's Square a card is a base only for the rank below. Once both of those are home, and with
      them all lower cards of the suit, neither it nor they can ever be needed on a row.
    - A draw commutes with every move that does not touch the waste. So draws are made together, up to a card
      that can be played, and no stop is made at the others.

    `collect="everything"` and `greedy` leave out more. They may miss a win, so they never prove a loss.
    """

    def __init__(
        self, position: Position, direction: Direction | None, collect: Collect, greedy: bool = False
    ) -> None:
        variant = position.variant
        require_supported(variant)
        table = tables(variant)
        self.variant = variant
        self.direction = direction
        self.greedy = greedy
        self.wanted = table.wanted[direction]
        self.rows = len(table.rows)
        self.links = self.wanted[0]
        self.chains = Memo(self._chain)
        self.foundations = tuple((index, self.wanted[index]) for index in table.foundations)
        self.home = variant.foundation_slice
        self.locks = table.locks
        base = position.piles[self.home.start][0] if variant.chooses_direction else 0
        self.turns = [(base - card if direction == "down" else card - base) % 13 for card in range(HIDDEN)]
        """For each card, how many of its suit go home before it."""
        self.heap = table.index["c1"] if variant.heap else -1
        self.stock = table.index.get("stock", -1)
        self.cells = variant.indexes(Kind.CELL)
        # Whether the rows, and the cells, are interchangeable.
        self.rows_alike = all(pile >= self.rows for lock in table.locks for pile in lock.piles)
        self.locks_on = {cell: [lock for lock in table.locks if lock.cell == cell] for cell in self.cells}
        conditions = {
            frozenset((lock.piles, lock.until_any) for lock in locks) for locks in self.locks_on.values()
        }
        self.cells_alike = len(self.cells) > 1 and len(conditions) == 1

        always_safe = variant.safe_moves == "once-directed"
        self.collects_all = collect == "everything" or (collect == "safe" and always_safe)
        self.collects = self.collects_all or (collect == "safe" and variant.safe_moves == "both-below")
        self.takes_back = not (variant.chooses_direction or self.collects_all or greedy)

    def key(self, piles: Piles) -> bytes:
        if self.rows_alike:
            piles = sorted(piles[: self.rows]) + piles[self.rows :]
            if self.cells_alike:
                cells = slice(self.cells[0], self.cells[-1] + 1)
                piles[cells] = sorted(piles[cells])
        return SEPARATOR.join(piles)

    def tops(self, piles: Piles) -> bytearray:
        """The card in play on each pile; `HIDDEN` where one is there but may not leave."""
        tops = bytearray([pile[-1] if pile else EMPTY for pile in piles])
        for lock in self.locks:
            if piles[lock.cell] and holds(lock, piles):
                tops[lock.cell] = HIDDEN
        if self.stock >= 0:
            tops[self.stock] = HIDDEN
        return tops

    def needs(self, piles: Piles) -> list[int]:
        """The cards that the foundations would take."""
        return [card for f, wants in self.foundations for card in wants[piles[f][-1] if piles[f] else EMPTY]]

    def burial(self, piles: Piles) -> list[int]:
        """How many cards lie on the nearer copy of each needed card, stock and waste aside."""
        table = SEPARATOR.join(piles[: self.home.start]) + SEPARATOR
        depths = []
        for card in self.needs(piles):
            first = table.find(card)
            if first >= 0:
                last = table.rfind(card)
                depth = table.find(SEPARATOR, first) - first
                depths.append(
                    (depth if last == first else min(depth, table.find(SEPARATOR, last) - last)) - 1
                )
        return depths

    def spent(self, piles: Piles) -> int:
        """A number that grows as the stock, the heap or the cells are used up."""
        if self.stock >= 0:
            return -len(piles[self.stock])
        if self.heap >= 0:
            return len(piles[self.heap])
        return sum([1 for cell in self.cells if piles[cell]])

    def _chain(self, pile: bytes) -> int:
        """How many of a row's top cards are built on one another."""
        size, links = 1, self.links
        while size < len(pile) and pile[-size] in links[pile[-size - 1]]:
            size += 1
        return size

    def moves(self, piles: Piles) -> list[Move]:
        tops = self.tops(piles)
        moves = self._moves_home(piles, tops)
        if not self.takes_back:
            tops[self.home] = bytes([HIDDEN]) * len(self.foundations)
        sources = [source for source, card in enumerate(tops) if card < HIDDEN]
        if self.variant.runs:
            self._add_run_moves(moves, piles, tops, sources)
        else:
            self._add_row_moves(moves, piles, tops, sources)
        if self.heap >= 0:
            moves += [(source, self.heap, 1) for source in sources if source < self.rows]
        for cell, locks in self.locks_on.items():
            if not piles[cell]:
                moves += [(source, cell, 1) for source in sources]
                if self.cells_alike or (self.greedy and not any(holds(lock, piles) for lock in locks)):
                    break
        if self.stock >= 0 and piles[self.stock]:
            self._add_draws(moves, piles, tops[: self.rows])
        return moves

    def _moves_home(self, piles: Piles, tops: bytearray) -> list[Move]:
        moves: list[Move] = []
        if not self.collects_all:
            for target, wants in self.foundations:
                if self.variant.runs and (target - self.home.start) % 2 and tops[target] == tops[target - 1]:
                    continue
                for card in wants[tops[target]]:
                    source = tops.find(card)
                    while source >= 0:
                        moves.append((source, target, 1))
                        source = tops.find(card, source + 1)
        return moves

    def _add_row_moves(self, moves: list[Move], piles: Piles, tops: bytearray, sources: list[int]) -> None:
        rows, links, greedy = self.rows, self.links, self.greedy
        spaces_tried = set()
        for target in range(rows):
            if piles[target]:
                arrivals = []
                for card in links[tops[target]]:
                    source = tops.find(card)
                    while source >= 0:
                        if source != self.heap:
                            arrivals.append(source)
                        source = tops.find(card, source + 1)
            elif (kind := self._kind_of_space(piles, target)) in spaces_tried:
                continue
            else:
                spaces_tried.add(kind)
                arrivals = sources
            for source in arrivals:
                size = self.chains[piles[source]] if source < rows else 1
                moves.append((source, target, size))
                if size > 1 and not greedy:
                    moves.append((source, target, 1))

    def _kind_of_space(self, piles: Piles, row: int) -> int:
        """Of the empty rows of one kind, only the first is tried."""
        if self.rows_alike:
            return 0
        if not self.greedy:
            return row
        lock = next((lock for lock in self.locks if row in lock.piles), None)
        return 0 if lock is None or holds(lock, piles) else 1 + bool(piles[lock.cell])

    def _add_run_moves(self, moves: list[Move], piles: Piles, tops: bytearray, sources: list[int]) -> None:
        rows, chains = self.rows, self.chains
        row_tops = tops[:rows]
        space = row_tops.find(EMPTY)
        for source in sources:
            pile = piles[source]
            longest = chains[pile] if source < rows else 1
            for size in range(1, longest + 1):
                above = pile[-size] + 1
                if above in row_tops and above % 13:
                    moves += [(source, target, size) for target in range(rows) if row_tops[target] == above]
                if space >= 0 and (size == longest or not self.greedy):
                    moves.append((source, space, size))

    def _add_draws(self, moves: list[Move], piles: Piles, row_tops: bytearray) -> None:
        stock, space = self.stock, row_tops.find(EMPTY)
        playable = drawn = 0
        for drawn, card in enumerate(reversed(piles[stock]), 1):
            suit, rank = divmod(card, 13)
            first = self.home.start + 2 * suit
            targets = [f for f in (first, first + 1) if len(piles[f]) == rank][:1]
            if not (targets and self.collects_all):
                if rank != KING and card + 1 in row_tops:
                    targets += [row for row, top in enumerate(row_tops) if top == card + 1]
                if space >= 0:
                    targets.append(space)
            if targets:
                moves += [(stock, target, drawn) for target in targets]
                playable += 1
                if playable == _PLAYABLE_DRAWS:
                    break
        moves.append((stock, stock + 1, drawn))

    def carry(self, piles: Piles, move: Move) -> Piles:
        """The piles after a move that is no draw, with nothing collected."""
        source, target, size = move
        pile, piles = piles[source], piles.copy()
        piles[source] = pile[:-size]
        piles[target] += pile[-size:] if self.variant.runs else pile[: -size - 1 : -1]
        return piles

    def after(self, piles: Piles, move: Move, needs: Sequence[int], log: list[str] | None = None) -> Piles:
        """The piles after a move and what it lets be collected. `needs` are those from before the move."""
        source, target, size = move
        piles = piles.copy()
        if source == self.stock:
            piles[source + 1] += piles[source][: -size - 1 : -1]
            piles[source] = piles[source][:-size]
            if log is not None:
                log += [DRAW] * size
            source, size = source + 1, 1
            if source == target:
                self.collect(piles, log)
                return piles
        pile = piles[source]
        left = piles[source] = pile[:-size]
        piles[target] += pile[-size:] if self.variant.runs else pile[: -size - 1 : -1]
        if log is not None:
            names = self.variant.pile_names[source], self.variant.pile_names[target]
            log += [move_name(*names, size)] if self.variant.runs else [move_name(*names)] * size
        if self.collects and (
            not left or left[-1] in needs or pile[-size] in needs or (self.takes_back and source >= self.rows)
        ):
            self.collect(piles, log)
        return piles

    def collect(self, piles: Piles, log: list[str] | None = None) -> None:
        """Makes the forced moves home, in place."""
        hidden = bytes([HIDDEN]) * len(self.foundations)
        moved = self.collects
        while moved:
            moved = False
            tops = self.tops(piles)
            tops[self.home] = hidden
            for target, wants in self.foundations:
                pile = piles[target]
                for card in wants[pile[-1] if pile else EMPTY]:
                    source = tops.find(card)
                    if source >= 0 and (self.collects_all or len(piles[self._twin(target)]) >= len(pile)):
                        if tops.count(card) > 1:
                            source = self._first_twin(piles, tops, card)
                        piles[target] += piles[source][-1:]
                        left = piles[source] = piles[source][:-1]
                        tops[source] = left[-1] if left else EMPTY
                        moved = True
                        if log is not None:
                            names = self.variant.pile_names
                            log.append(move_name(names[source], names[target]))

    def _first_twin(self, piles: Piles, tops: bytearray, card: int) -> int:
        """Which copy goes home. The choice ignores the order of the rows, as keys do."""
        sources = [source for source, top in enumerate(tops) if top == card]
        return min(sources, key=lambda source: (source >= self.rows, piles[source]))

    def _twin(self, foundation: int) -> int:
        first = self.foundations[0][0]
        return first + ((foundation - first) ^ 1)
