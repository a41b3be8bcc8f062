"""What nodes share that is not worth an event: presence, signals and cached answers."""

from collections.abc import Sequence
from typing import Any

import msgpack

from .database import Database
from .keys import stream_key, temp_key
from .scripts import Script

_PUT_PRESENCE, _GET_PRESENCE = Script(__file__, "presence_put"), Script(__file__, "presence_get")
_POSTED = temp_key("signals", "posted")


class Transient:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def be_present(
        self, room: str, name: str, node: str, part: bytes, seconds: int, signal: bytes
    ) -> None:
        """Keeps a node's part of a room for `seconds`, or drops it if empty, and publishes `signal`."""
        keys, message = [temp_key(room, name)], msgpack.packb(signal)
        await self._database.run(_PUT_PRESENCE, keys, node, part, seconds, self._channel(room), message)

    async def others_present(self, room: str, name: str, node: str) -> list[bytes]:
        """The parts of all nodes but this one."""
        return list(await self._database.run(_GET_PRESENCE, [temp_key(room, name)], node))

    async def publish(self, stream: str, signal: bytes) -> None:
        await self._database.call("SPUBLISH", self._channel(stream), msgpack.packb(signal))

    async def post(self, signal: bytes) -> None:
        await self._database.call("XADD", _POSTED, "MAXLEN", "~", 1000, "*", "signal", signal)
        await self._database.confirm(_POSTED)

    async def posted_after(self, id_: bytes) -> dict[bytes, bytes]:
        """Signals by their ids, the oldest first."""
        rows = await self._database.call("XRANGE", _POSTED, b"(" + id_, "+")
        return {row_id: fields[1] for row_id, fields in rows}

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

    async def run(self, script: Script, owner: str, parts: Sequence[str], *args: bytes | str | int) -> Any:
        """Runs a feature's own script on some of one owner's parts. The script sets when they expire."""
        return await self._database.run(script, [temp_key(owner, part) for part in parts], *args)

    def _channel(self, stream: str) -> str:
        return stream_key(stream) + self._database.endpoint.channel_suffix
