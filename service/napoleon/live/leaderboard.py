"""A live leaderboard: one first page for all its viewers, and for each of them their own place."""

import asyncio
from collections.abc import Awaitable, Callable, Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from itertools import starmap
from typing import Any, ClassVar, Generic, NamedTuple, TypeVar

from msgspec import Struct
from msgspec.structs import replace

from napoleon.protocol.frames import Push
from napoleon.protocol.limits import DEFAULT_PAGE
from napoleon.protocol.players import PlayerRef
from napoleon.runtime.errors import Refusal
from napoleon.runtime.tasks import gather
from napoleon.store.views.ranking import Ranked, Ranks

from .hub import Viewer
from .polled import PolledTopic

Entry = TypeVar("Entry")
Page = TypeVar("Page", bound=Struct)
"""A struct of the protocol that has the fields `you` and `neighbours`."""

NEIGHBOURS = 2
# A crowd gets its own places a little later, rather than taking the loop from those who play.
_VIEWERS_AT_ONCE, _PAUSE_SECONDS = 100, 0.02


class Place(NamedTuple):
    """A player's own entry, and the entries around it."""

    you: Any = None
    neighbours: tuple[Any, ...] = ()

    def on(self, page: Page) -> Page:
        return replace(page, you=self.you, neighbours=self.neighbours) if self.you else page


class RankedPlayers(Generic[Entry]):
    """Reads a ranking whose members are players' ids. Make one for each use: it reads a name only once."""

    def __init__(
        self,
        ranks: Ranks,
        names: Callable[[Iterable[str]], Awaitable[dict[str, PlayerRef]]],
        entry: Callable[[Ranked, PlayerRef], Entry],
    ) -> None:
        self._ranks = ranks
        self._read_names = names
        self._entry = entry
        self._names: dict[str, PlayerRef] = {}

    async def page(self, offset: int = 0, limit: int = DEFAULT_PAGE) -> tuple[int, tuple[Entry, ...]]:
        """The number of players, and some of their entries."""
        total, rows = await self._ranks.page(offset, limit)
        return total, tuple((await self._entries(rows)).values())

    async def place(self, player: str) -> Place:
        entries = await self._entries(await self._ranks.around(player, NEIGHBOURS))
        return Place(entries.get(player), tuple(entries.values()))

    async def _entries(self, rows: Sequence[Ranked]) -> dict[str, Entry]:
        self._names.update(
            await self._read_names(row.member for row in rows if row.member not in self._names)
        )
        return {row.member: self._entry(row, self._names[row.member]) for row in rows}


@dataclass(slots=True)
class Reading(Generic[Page]):
    """A leaderboard as it stands."""

    page: Page
    place: Callable[[str], Awaitable[Place]]
    """Is given a player's id."""
    version: object = None
    """Differs whenever any place may have changed. Without it, every poll reads each place again."""


class _Shown(NamedTuple):
    page: Struct
    place: Place
    edition: object
    """The topic's edition when the place was read."""


class LeaderboardTopic(PolledTopic[_Shown], Generic[Page]):
    """A subclass gives `reading` and `push_type`. A viewer follows one leaderboard of each subclass."""

    limit = 1
    personal = True
    push_type: ClassVar[Callable[..., Struct]]
    _version: object = None
    _edition = object()
    """Is replaced whenever every viewer's place must be read again."""

    async def reading(self) -> Reading[Page]:
        raise NotImplementedError

    async def first_page(self, viewer: Viewer) -> Page:
        """Adds the viewer. Send the page before awaiting anything, or a push could overtake it."""
        reading = await self.reading()
        place = await reading.place(viewer.player) if viewer.player else Place()
        self.add(viewer, _Shown(reading.page, place, None))
        return place.on(reading.page)

    def players_changed(self, players: Mapping[str, PlayerRef]) -> None:
        self._edition = object()  # One may be a viewer's neighbour, without being on the first page.

    async def refresh(self) -> None:
        # Listed first, because one who comes during the read may hold something newer than it.
        earlier = list(self.viewers.items())
        reading = await self.reading()
        if reading.version is None or reading.version != self._version:
            self._version, self._edition = reading.version, object()
        page, edition, push_type = reading.page, self._edition, type(self).push_type
        without_place = Push(push_type(page))
        # Most viewers hold the very same page, so each is compared only once.
        differs = {key: old != page for key, old in {id(s.page): s.page for _, s in earlier}.items()}

        async def update(viewer: Viewer, shown: _Shown) -> None:
            place = shown.place
            # Only a ranked player has neighbours. Another's entry, as for a game under way, has no version.
            if viewer.player and not (shown.edition is edition and place.neighbours):
                place = await reading.place(viewer.player)
            if self.viewers.get(viewer) is shown:
                self.viewers[viewer] = _Shown(page, place, edition)
                if differs[id(shown.page)] or place != shown.place:
                    viewer.push(Push(push_type(place.on(page))) if place.you else without_place)

        due = [(viewer, s) for viewer, s in earlier if s.edition is not edition or differs[id(s.page)]]
        for start in range(0, len(due), _VIEWERS_AT_ONCE):
            # One whose place cannot be read is due again at the next poll, and holds up nobody else.
            with suppress(Refusal):
                await gather(starmap(update, due[start : start + _VIEWERS_AT_ONCE]))
            await asyncio.sleep(_PAUSE_SECONDS)
