"""A player's games, statistics and streaks: a projection of the games' summaries."""

from collections.abc import AsyncIterator, Callable, Collection, Sequence
from datetime import date, timedelta

from msgspec.structs import asdict

from napoleon.protocol.limits import DEFAULT_PAGE, MAX_EVENTS
from napoleon.protocol.players import PlayerRef
from napoleon.protocol.profiles import Figures, PastSummary, Statistics, Streak
from napoleon.rules import VARIANTS
from napoleon.runtime.calendar import Calendar
from napoleon.runtime.clock import recency
from napoleon.runtime.tasks import gather
from napoleon.store.views.views import Views

from .index import HistoryIndex, Listed, Totals
from .summaries import HINTED, PLAIN, SHARED, StoredSummary, day_of, from_entry, group, to_entry

_OPEN, _ENDED = 0, 2
"""The numbers of the lists. Each is followed by that of its untouched deals."""
_PRIVATE = 4
"""Added to a list's number, it gives that of its games in private races."""
_RULING = 2 * MAX_EVENTS
"""Added to `seq` in a game's version, once for each void and each undoing of one."""


def streaks(days_won: set[date], today: date, *, yesterday_undecided: bool = False) -> Streak:
    """A streak stays current until a whole day has passed without a win."""
    runs: dict[int, int] = {}
    for day in sorted(day.toordinal() for day in days_won):
        runs[day] = runs.get(day - 1, 0) + 1
    current = max(runs.get(today.toordinal() - back, 0) for back in range(2 + yesterday_undecided))
    return Streak(current=current, best=max(runs.values(), default=0))


class History:
    def __init__(
        self, views: Views, player_id: str, *, touched_only: bool = False, public_only: bool = False
    ) -> None:
        """With `touched_only`, its lists and statistics leave out the deals that were only looked at.

        With `public_only`, it names no game of a private race.
        """
        self._public_only = public_only
        self._touched_only = touched_only
        self._index = HistoryIndex(views, f"player:{player_id}")

    async def record(self, game: StoredSummary, seq: int, rulings: int, *, untouched: bool) -> None:
        entry = to_entry(game, seq + rulings * _RULING, untouched=untouched)
        list_ = (_ENDED if game.ended else _OPEN) + untouched + _PRIVATE * game.private
        await self._index.put(game.id, entry, list_, game.at)

    async def drop(self, game: StoredSummary, seq: int) -> None:
        """Unlists a shared game that the player has left. An entry stays, to stop a late projection."""
        await self._index.put(game.id, to_entry(game, seq, untouched=False)._replace(group=0), None, game.at)

    def game_ids(self) -> AsyncIterator[str]:
        """Every game that the player has had a seat in."""
        return (id_ async for id_, _ in self._index.all())

    async def attempts(self) -> list[StoredSummary]:
        """Every attempt at a daily, newest day first. Their times tell only how long each lasted."""
        found = [from_entry(Listed(0, id_), entry) async for id_, entry in self._index.all() if entry.day]
        return sorted(filter(None, found), key=lambda attempt: str(attempt.date), reverse=True)

    async def contest_games(self) -> list[str]:
        """The id of every attempt at a daily, and every game in a race."""
        found = [from_entry(Listed(0, id_), entry) async for id_, entry in self._index.all()]
        return [game.id for game in found if game and game.mode != "casual"]

    async def open_games(self, offset: int, limit: int, now: int) -> list[str]:
        return [listed.id for listed in await self._newest(_OPEN, offset, limit, now)]

    async def ended_games(
        self, player: PlayerRef, offset: int, limit: int, now: int
    ) -> tuple[PastSummary, ...]:
        games = await self.summaries(await self._newest(_ENDED, offset, limit, now))
        return tuple(PastSummary(**asdict(game), player=player) for game in games)

    async def summaries(self, page: Sequence[Listed]) -> list[StoredSummary]:
        entries = await self._index.entries([listed.id for listed in page])
        games = (from_entry(listed, entry) for listed, entry in zip(page, entries, strict=True) if entry)
        return [game for game in games if game and not (self._public_only and game.private)]

    async def ended_after(self, place: Listed, limit: int) -> list[Listed]:
        """Oldest first, untouched deals included."""
        pages = await gather(self._index.following(list_, place, limit) for list_ in self._lists(_ENDED))
        return sorted(listed for page in pages for listed in page)[:limit]

    async def count_ended(self) -> int:
        return sum(await gather(map(self._index.count, self._lists(_ENDED))))

    async def days_won(self) -> set[date]:
        return set(map(day_of, await self._index.days_won()))

    async def streak(self, calendar: Calendar) -> Streak:
        """An attempt begun before midnight can still win its day, until that day closes."""
        today, now = calendar.today(), calendar.clock()
        yesterday, undecided = today - timedelta(days=1), False
        if now < calendar.closes_at(yesterday):
            pages = await gather(self._index.newest(_OPEN + side, 0, DEFAULT_PAGE, now) for side in (0, 1))
            entries = await self._index.entries([listed.id for page in pages for listed in page])
            undecided = any(entry and day_of(entry.day) == yesterday for entry in entries)
        return streaks(await self.days_won(), today, yesterday_undecided=undecided)

    async def statistics(self) -> dict[str, Statistics]:
        plain, hinted = await self._figures(PLAIN), await self._figures(HINTED)
        return {
            variant: Statistics(**asdict(plain[variant]), hinted=hinted[variant])
            for variant in VARIANTS
            if plain[variant].played or hinted[variant].played
        }

    async def shared_figures(self) -> dict[str, Figures]:
        return {variant: own for variant, own in (await self._figures(SHARED)).items() if own.played}

    async def best_games(self, variants: Collection[str]) -> dict[str, str]:
        """The fastest win without hints in each of these variants that has one."""
        totals = await self._totals(variants, PLAIN)
        fastest = {variant: own.fastest for variant, own in totals.items() if own.fastest}
        named = {game.id for game in await self.summaries([Listed(0, id_) for id_ in fastest.values()])}
        return {variant: id_ for variant, id_ in fastest.items() if id_ in named}

    def _lists(self, main: int) -> list[int]:
        """A list, and those beside it that this history reads."""
        return [main] + [main + 1] * (not self._touched_only) + [main + _PRIVATE] * (not self._public_only)

    async def _newest(self, list_: int, offset: int, limit: int, now: int) -> list[Listed]:
        pages = await gather(
            self._index.newest(side, 0, offset + limit, now) for side in self._lists(list_)[1:]
        )
        beside = [listed for page in pages for listed in page]
        # Wherever the side lists' games fall, this many of the main list's come before the page.
        skipped = max(0, offset - len(beside))
        main = await self._index.newest(list_, skipped, offset + limit - skipped, now)
        # A deal that was first touched between the two reads is in both.
        unique = {listed.id: listed for listed in beside + main}.values()
        merged = sorted(unique, key=lambda listed: (recency(listed.at, now), listed.id), reverse=True)
        return merged[offset - skipped :][:limit]

    async def _totals(self, variants: Collection[str], figures: int) -> dict[str, Totals]:
        totals = await self._index.totals([group(variant, figures) for variant in variants])
        return dict(zip(variants, totals, strict=True))

    async def _figures(self, figures: int) -> dict[str, Figures]:
        return {
            variant: Figures(
                own.played - own.untouched * self._touched_only, own.won, own.fewest_moves, own.best_ms
            )
            for variant, own in (await self._totals(VARIANTS, figures)).items()
        }


Histories = Callable[..., History]
"""Gives the history of the player with an id. It takes the options of `History`."""
