"""A player's games, statistics and streaks: a projection of the games' summaries."""

from collections.abc import Collection
from datetime import date

import msgspec
from msgspec.structs import asdict

from napoleon.protocol.limits import MAX_EVENTS
from napoleon.protocol.players import PlayerRef
from napoleon.protocol.profiles import Figures, PastSummary, Statistics, Streak
from napoleon.rules import VARIANTS
from napoleon.runtime.tasks import gather
from napoleon.store.database import Database
from napoleon.store.item_index import ItemIndex


class StoredSummary(msgspec.Struct, frozen=True, omit_defaults=True):
    """A game as its player's history keeps it."""

    id: str
    variant: str
    mode: str
    date: str | None
    race: str | None
    status: str
    home: int
    moves: int
    hinted: bool
    started_at: int
    at: int
    practice: bool = False
    ghost: bool = False
    shared: bool = False

    @property
    def counts(self) -> bool:
        """Whether it counts toward its player's statistics, records and streaks."""
        return not (self.practice or self.ghost or self.shared)

    @property
    def ended(self) -> bool:
        return self.status not in ("playing", "blocked")


class _Item(msgspec.Struct, array_like=True):
    summary: StoredSummary
    voided: bool


def _terms(game: StoredSummary, voided: bool, untouched: bool) -> list[str]:
    """Numbers are padded, so that terms sort by them."""
    terms = [f"{'ended' if game.ended else 'open'}:{game.at:014}"]
    apart = game.shared and not game.practice
    group = f"{game.variant}:{'shared' if apart else int(game.hinted)}"
    if untouched:
        terms.append(f"untouched:{terms[0]}")
    if (game.counts or apart) and not voided:
        if untouched:
            terms.append(f"unplayed:{group}")
        terms.append(f"played:{group}")
        if game.status == "won":
            terms += [f"moves:{group}:{game.moves:05}", f"ms:{group}:{game.at - game.started_at:014}"]
            if game.date:
                terms.append(f"daily:{game.date}")
    return [f"{term}:{game.id}" for term in terms]


def streaks(days_won: set[date], today: date) -> Streak:
    """A streak stays current until a whole day has passed without a win."""
    best = run = last = 0
    for day in sorted(day.toordinal() for day in days_won):
        run = run + 1 if day == last + 1 else 1
        best, last = max(best, run), day
    return Streak(current=run if last >= today.toordinal() - 1 else 0, best=best)


class History:
    def __init__(self, database: Database, player_id: str, *, touched_only: bool = False) -> None:
        """With `touched_only`, its lists and statistics leave out the deals that were only looked at."""
        self._touched_only = touched_only
        self._index = ItemIndex(database, f"player:{player_id}")

    async def record(self, game: StoredSummary, seq: int, *, voided: bool, untouched: bool) -> None:
        # The half lets an untouched game replace an item from the first release, which did not mark them.
        version = seq + voided * 2 * MAX_EVENTS + (0.5 if untouched else 0)
        body = msgspec.msgpack.encode(_Item(game, voided))
        await self._index.put(game.id, version, body, _terms(game, voided, untouched))

    async def drop(self, game: StoredSummary, seq: int) -> None:
        """For a table that the player has left. The item stays, so that no late projection brings it back."""
        await self._index.put(game.id, seq, msgspec.msgpack.encode(_Item(game, False)), [f"left:{game.id}"])

    async def open_games(self, offset: int, limit: int) -> list[str]:
        return await self._newest("open:", offset, limit)

    async def ended_games(self, player: PlayerRef, offset: int, limit: int) -> tuple[PastSummary, ...]:
        bodies = await self._index.bodies(await self._newest("ended:", offset, limit))
        items = (msgspec.msgpack.decode(body, type=_Item) for body in bodies)
        return tuple(PastSummary(**asdict(item.summary), player=player, voided=item.voided) for item in items)

    async def days_won(self) -> set[date]:
        return {date.fromisoformat(term[:10]) for term in await self._index.terms("daily:")}

    async def statistics(self) -> dict[str, Statistics]:
        plain = await gather(self._figures(f"{variant}:0:") for variant in VARIANTS)
        hinted = await gather(self._figures(f"{variant}:1:") for variant in VARIANTS)
        return {
            variant: Statistics(**asdict(own), hinted=helped)
            for variant, own, helped in zip(VARIANTS, plain, hinted, strict=True)
            if own.played or helped.played
        }

    async def shared_figures(self) -> dict[str, Figures]:
        figures = await gather(self._figures(f"{variant}:shared:") for variant in VARIANTS)
        return {variant: own for variant, own in zip(VARIANTS, figures, strict=True) if own.played}

    async def best_games(self, variants: Collection[str]) -> dict[str, str]:
        """The fastest win without hints in each of these variants that has one."""
        found = await gather(self._index.terms(f"ms:{variant}:0:", 0, 1) for variant in variants)
        return {v: terms[0].rpartition(":")[2] for v, terms in zip(variants, found, strict=True) if terms}

    async def _newest(self, prefix: str, offset: int, limit: int) -> list[str]:
        hidden = set(await self._index.terms(f"untouched:{prefix}")) if self._touched_only else set()
        terms = await self._index.terms(prefix, offset, limit + len(hidden), reverse=True)
        # The offset counts only games that are shown, so each hidden one before these moves the page on.
        skipped = sum(term > terms[0] for term in hidden) if terms else 0
        terms = [term for term in terms if term not in hidden][skipped : skipped + limit]
        return [term.rpartition(":")[2] for term in terms]

    async def _figures(self, group: str) -> Figures:
        played = await self._index.count(f"played:{group}")
        if played and self._touched_only:
            played -= await self._index.count(f"unplayed:{group}")
        won = played and await self._index.count(f"moves:{group}")
        if not won:
            return Figures(played)
        return Figures(played, won, await self._least(f"moves:{group}"), await self._least(f"ms:{group}"))

    async def _least(self, prefix: str) -> int | None:
        terms = await self._index.terms(prefix, 0, 1)
        return int(terms[0].partition(":")[0]) if terms else None
