"""A view of ended games, in order of ending, that a reader can follow without missing one.

Clocks differ and projections run late, so a game may be put behind a reader's place. Such a game is also
noted in a log of late entries, and a cursor holds a place in both.

An entry stays in Redis after its game is archived. So it is 16 bytes, the time and the id, and up to 32 of
them share one member of a sorted set.
"""

import base64
import re
from typing import NamedTuple

from napoleon.store.redis.keys import view_key
from napoleon.store.redis.scripts import Script
from napoleon.store.views.views import Views

_PUT, _WITHDRAW, _READ = (
    Script(__file__, "results_put"),
    Script(__file__, "results_withdraw"),
    Script(__file__, "results_read"),
)
_KEYS = tuple(view_key("results", part) for part in ("chunks", "late", "count", "withdrawn", "additions"))
_SIZE, _TIME_SIZE = 16, 6
_LEAST_IN_CHUNK = 16
_LATE_AT_ONCE = 1000
_CURSOR = re.compile(r"((?:0|[1-9][0-9]{0,17})-(?:0|[1-9][0-9]{0,17}))-([0-9a-f]{32})")
START = "start"


class Ending(NamedTuple):
    game: str
    at: int
    cursor: str
    """The place just after it."""


class Endings(NamedTuple):
    endings: list[Ending]
    cursor: str
    more: bool
    total: int
    additions: int = 0
    """Unlike `total`, it changes with every new entry, whatever is withdrawn meanwhile."""


def _cursor(late: str, entry: bytes) -> str:
    return f"{late}-{entry.hex()}"


def _entry(game: str, at: int) -> bytes:
    return at.to_bytes(_TIME_SIZE) + base64.b32decode(game.upper())


def _ending(entry: bytes, cursor: str) -> Ending:
    game = base64.b32encode(entry[_TIME_SIZE:]).decode().lower()
    return Ending(game, int.from_bytes(entry[:_TIME_SIZE]), cursor)


def is_cursor(text: str) -> bool:
    return text == START or _CURSOR.fullmatch(text) is not None


class ResultsIndex:
    def __init__(self, views: Views) -> None:
        self._views = views

    async def add(self, game: str, at: int) -> bool:
        """False if it was there already."""
        return bool(await self._views.write(_PUT, _KEYS, _entry(game, at)))

    async def withdraw(self, game: str, at: int) -> None:
        """Every cursor keeps its place. If the game is added again, it is a late entry."""
        await self._views.write(_WITHDRAW, _KEYS, _entry(game, at))

    async def additions(self) -> int:
        return int(await self._views.read("GET", _KEYS[4]) or 0)

    async def after(self, cursor: str, limit: int) -> Endings:
        """A page may be short, or even empty, although there are `more`."""
        match = _CURSOR.fullmatch(cursor)
        late, place = (match[1], bytes.fromhex(match[2])) if match else ("", b"")
        wanted = limit // _LEAST_IN_CHUNK + 1
        rows, holder, following, withdrawn, *counts = await self._views.read(
            _READ, _KEYS, late, place, _LATE_AT_ONCE, wanted
        )
        total, additions = map(int, counts)
        packed = b"".join(holder + following)
        entries = [packed[start : start + _SIZE] for start in range(0, len(packed), _SIZE)]
        if match and not (rows and rows[0][0].decode() == late and (withdrawn or place in entries)):
            # It is from before a restore into another Redis, or a failover: what its reader saw is unknown.
            return await self.after(START, limit)
        if not (rows and (entries or match)):
            return Endings([], START, False, total, additions)

        late, endings = rows[-1][0].decode(), []
        for id_, (_, entry) in rows[1:]:
            if entry < place:
                endings.append(_ending(entry, _cursor(id_.decode(), place)))
        # The place moves on only once the log is read to its end, or an entry could be given from both.
        more_late = len(rows) == _LATE_AT_ONCE
        if not more_late and (ahead := [entry for entry in entries if entry > place]):
            endings += [_ending(entry, _cursor(late, entry)) for entry in ahead[: limit + 1]]
            place = ahead[-1]
        if len(endings) > limit:
            return Endings(endings[:limit], endings[limit - 1].cursor, True, total, additions)
        more = more_late or len(following) == wanted
        return Endings(endings, _cursor(late, place), more, total, additions)
