"""Whether Redis still counts on a replica of a primary, so that a failover could promote it."""

from collections import deque
from contextlib import suppress
from typing import Any, Protocol

from redis.exceptions import RedisError

from .endpoint import Address, Argument, Endpoint
from .errors import Unavailable
from .keys import temp_key
from .pipe import Reply

PATIENCE_SECONDS = 15
"""Without a cluster, how long a replica counts after it last kept up."""
_SEEN_KEY = temp_key("replicas", "seen")


class Servers(Protocol):
    """The part of `Database` that is needed to find and await replicas."""

    endpoint: Endpoint
    failovers: int
    replicated: bool
    with_replicas: set[Address]

    def address_of(self, key: str) -> Address: ...

    def call(self, command: str, key: str, *arguments: Argument) -> Reply: ...

    def call_even_if_full(self, command: str, key: str, *arguments: Argument) -> Reply: ...

    async def ask(self, address: Address, *command: Argument) -> Any: ...

    async def info(self, address: Address, section: str) -> dict[str, str]: ...

    def refused(self, error: RedisError) -> Exception: ...


def _online(info: dict[str, str]) -> list[dict[str, str]]:
    """The replicas that have finished their first copy, from `INFO replication`."""
    lines = (line for name, line in info.items() if name.startswith("slave") and "state=online" in line)
    return [dict(field.split("=", 1) for field in line.split(",")) for line in lines]


class ClusterSurvey:
    """A replica counts from when it has the data until the cluster marks it failed."""

    def __init__(self, database: Servers, address: Address) -> None:
        self._database = database
        self._address = address

    async def counts_on_one(self, info: dict[str, str], did: bool) -> bool:
        if not (did or _online(info) or self._address in self._database.with_replicas):
            return False
        nodes = [
            line.split()
            for line in (await self._database.ask(self._address, "CLUSTER", "NODES")).splitlines()
        ]
        own = next(node[0] for node in nodes if b"myself" in node[2])
        return any(node[3] == own and b"fail" not in node[2].split(b",") for node in nodes)


class PrimarySurvey:
    """Redis forgets a replica that disconnects, so a key that expires remembers it for every node."""

    def __init__(self, database: Servers) -> None:
        self._database = database
        self._offsets = deque([0, 0], maxlen=2)
        """The primary's, at the last two surveys. A replica may report its own a second late."""
        self._server: str | None = None

    async def counts_on_one(self, info: dict[str, str], did: bool) -> bool:
        server = info.get("master_replid", "")
        is_new, self._server = server != self._server, server
        if is_new:
            self._offsets.extend([0, 0])
        lags = [int(each["lag"]) for each in _online(info) if int(each["offset"]) >= self._offsets[0]]
        self._offsets.append(int(info.get("master_repl_offset", 0)))
        if (seconds := PATIENCE_SECONDS - min(lags, default=PATIENCE_SECONDS)) > 0:
            with suppress(Unavailable):
                await self._database.call_even_if_full("SET", _SEEN_KEY, server, "EX", seconds)
            return True
        seen = await self._database.call("GET", _SEEN_KEY) if did or is_new else None
        # A promoted replica has inherited the key, which speaks of itself.
        return seen is not None and seen.decode() != info.get("master_replid2")
