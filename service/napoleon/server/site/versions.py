"""Each node leaves its client's files in Redis, so that a node of another build can serve them too.

A page therefore gets every file from its own version, during a rolling upgrade and for a day after it.
"""

import asyncio
import re
import time
from contextlib import suppress

from napoleon.runtime.tasks import gather
from napoleon.store.redis.errors import Unavailable
from napoleon.store.redis.transient import Transient

_KEEP_SECONDS = 24 * 3600
_RENEW_SECONDS = 600
_WAIT_SECONDS = 0.5
"""The page must load even while the database does not answer."""
_PATH = re.compile(r"[0-9a-f]{10}/[\w.-]{1,80}", re.ASCII)


class SharedVersions:
    def __init__(self, transient: Transient) -> None:
        self._transient = transient
        self._renew_at = 0.0

    async def share(self, version: str, bodies: dict[str, bytes]) -> None:
        if (now := time.monotonic()) < self._renew_at:
            return
        self._renew_at = now + 10 * _WAIT_SECONDS  # In case this attempt fails.
        with suppress(Unavailable, TimeoutError):
            async with asyncio.timeout(_WAIT_SECONDS):
                await gather(
                    self._transient.remember(f"site:{version}", name, body, _KEEP_SECONDS)
                    for name, body in bodies.items()
                )
            self._renew_at = now + _RENEW_SECONDS

    async def find(self, version: str, name: str) -> bytes | None:
        if not _PATH.fullmatch(f"{version}/{name}"):
            return None
        return await self._transient.recall(f"site:{version}", name)
