"""What nodes share that is not worth an event: counts of spectators, cached answers, recent notices."""

from collections.abc import Mapping, Sequence

import msgpack

from .database import Database
from .keys import stream_key, temp_key
from .scripts import Script

_SPECTATORS = Script(__file__, "spectators")
SHARE_SECONDS = 45
_ARGUMENTS = 2000
"""In one command. Some hosted services take under 4,000."""


class Transient:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def spectators(self, stream: str) -> int:
        return int(await self._database.run(_SPECTATORS, [temp_key(stream, "spectators")]))

    async def share_spectators(self, stream: str, node: str, count: int) -> int:
        """Records one node's count for `SHARE_SECONDS`, then announces and returns the total."""
        keys = [temp_key(stream, "spectators")]
        channel = stream_key(stream) + self._database.endpoint.channel_suffix
        return int(await self._database.run(_SPECTATORS, keys, node, count, SHARE_SECONDS, channel))

    async def signal(self, stream: str, signal: str) -> None:
        """Tells a stream's listeners on every node something that is not stored."""
        channel = stream_key(stream) + self._database.endpoint.channel_suffix
        await self._database.call("SPUBLISH", channel, msgpack.packb(signal))

    async def recall(self, owner: str, part: str) -> bytes | None:
        value: bytes | None = await self._database.call("GET", temp_key(owner, part))
        return value

    async def remember(self, owner: str, part: str, value: bytes, seconds: int) -> None:
        await self._database.call("SET", temp_key(owner, part), value, "EX", seconds)

    async def confirm(self, owner: str, part: str) -> None:
        """Waits until a failover would keep what was last remembered or taken."""
        await self._database.confirm(temp_key(owner, part))

    async def take(self, owner: str, part: str) -> bytes | None:
        """Recalls and removes in one step, so only one asker gets it."""
        value: bytes | None = await self._database.call("GETDEL", temp_key(owner, part))
        if value is not None:
            await self.confirm(owner, part)
        return value

    async def count(self, owner: str, part: str, change: int, seconds: int) -> int:
        """Changes a counter, which lasts for `seconds` from its first use, and gives its new value."""
        key = temp_key(owner, part)
        await self._database.call("SET", key, 0, "NX", "EX", seconds)
        return int(await self._database.call("INCRBY", key, change))


class LastSeen:
    """The latest time at which any node noted each id."""

    def __init__(self, database: Database, name: str) -> None:
        self._database = database
        self._key = temp_key(name, "seen")

    async def note(self, times: Mapping[str, int], forget_before: int) -> None:
        pairs = [part for member, at in times.items() for part in (at, member)]
        for start in range(0, len(pairs), _ARGUMENTS):
            await self._database.call("ZADD", self._key, "GT", *pairs[start : start + _ARGUMENTS])
        await self._database.call("ZREMRANGEBYSCORE", self._key, "-inf", f"({forget_before}")

    async def latest(self, members: Sequence[str]) -> int:
        scores = await self._database.call("ZMSCORE", self._key, *members) if members else []
        return max((int(float(score)) for score in scores if score), default=0)


class Notices:
    """A capped list of recent notices, which every node polls."""

    def __init__(self, database: Database, name: str) -> None:
        self._database = database
        self._key = temp_key(name, "bulletin")
        self._start = b"-"

    async def post(self, news: str) -> None:
        await self._database.call("XADD", self._key, "MAXLEN", "~", 1000, "*", "news", news)
        await self._database.confirm(self._key)

    async def unread(self) -> tuple[set[str], bytes]:
        """The news, and the place to pass to `mark_read` once it has been acted on."""
        rows = await self._database.call("XRANGE", self._key, self._start, "+")
        return {fields[1].decode() for _, fields in rows}, (b"(" + rows[-1][0] if rows else self._start)

    def mark_read(self, place: bytes) -> None:
        self._start = place
