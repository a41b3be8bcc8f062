"""The part of a large race that matters to one viewer: the leaders, and the viewer's neighbours."""

from collections.abc import Iterable, Sequence
from typing import Generic, TypeVar

from msgspec.structs import replace

from napoleon.protocol import races as wire
from napoleon.protocol.dailies import Entry
from napoleon.protocol.limits import DEFAULT_CAPACITY

from .views import by_rank

LEADERS, NEIGHBOURS = 10, 2
Row = TypeVar("Row", bound=Entry | wire.Score)


def is_large(race: wire.Race) -> bool:
    return max(race.total, len(race.score)) > DEFAULT_CAPACITY


class _Standings(Generic[Row]):
    def __init__(self, rows: Sequence[Row]) -> None:
        self._rows = rows
        self.places = {row.player.id: place for place, row in enumerate(rows)}

    def around(self, viewer: str | None, others: Iterable[str] = ()) -> tuple[Row, ...]:
        rows, places = self._rows, self.places
        if len(rows) <= DEFAULT_CAPACITY:
            return tuple(rows)
        wanted = {*range(LEADERS), *(places[other] for other in others if other in places)}
        if viewer in places:
            own = places[viewer]
            wanted.update(range(max(own - NEIGHBOURS, 0), min(own + NEIGHBOURS + 1, len(rows))))
        return tuple([rows[place] for place in sorted(wanted)])


class Excerpts:
    """Sorts a race once, so that each viewer's part of it costs little."""

    def __init__(self, race: wire.Race) -> None:
        self._race = race
        self._entrants = _Standings(by_rank(race) if race.total > DEFAULT_CAPACITY else race.entrants)
        self._score = _Standings(race.score)
        self._late = set(race.latecomers)

    def names(self, viewer: str | None) -> bool:
        """Whether the race names the viewer. All whom it does not name share one excerpt."""
        return viewer in self._entrants.places or viewer in self._score.places

    def for_viewer(self, viewer: str | None) -> wire.Race:
        race = self._race
        entrants = self._entrants.around(viewer, [race.host, *self._removable_by(viewer)])
        late = tuple(e.player.id for e in entrants if e.player.id in self._late) if self._late else ()
        return replace(race, entrants=entrants, latecomers=late, score=self._score.around(viewer))

    def _removable_by(self, viewer: str | None) -> list[str]:
        race = self._race
        if viewer != race.host or race.status == "finished":
            return []
        return [
            entry.player.id
            for entry in race.entrants
            if race.status == "open" or (entry.player.id in self._late and not entry.moves)
        ]


def excerpt(race: wire.Race, viewer: str | None = None) -> wire.Race:
    return Excerpts(race).for_viewer(viewer) if is_large(race) else race
