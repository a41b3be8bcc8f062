"""Holds back the replies of one primary until its replicas have all that it had written by then.

WAIT blocks its connection, so it has one of its own, and reads pass by. It covers only that connection's
writes, so each is preceded by a write. A replica copies in order, so once it has that write it has all
earlier ones, whichever node made them.
"""

import asyncio
import logging
from collections.abc import Iterator
from typing import Any

from redis.exceptions import AskError, RedisError, ResponseError

from napoleon.runtime.tasks import Tasks

from .endpoint import Address
from .errors import NO_REPLICA, Unavailable
from .keys import BARRIER_KEYS
from .link import Link
from .pipe import Recipient
from .replica_survey import ClusterSurvey, PrimarySurvey, Servers
from .scripts import Script

log = logging.getLogger(__name__)

_WAIT_MS = 2000
"""Less than the silence after which a link is given up."""
_SURVEY_SECONDS = 1
_BARRIER = Script.sources[Script(__file__, "barrier").sha]
_UNCONFIRMED = Unavailable(NO_REPLICA)

Held = tuple[Recipient, Any, str | None]
"""Who is to be told, the reply, and the server that gave it."""


class Replicas:
    def __init__(self, database: Servers, address: Address, link: Link, wanted: int | None) -> None:
        self.needed = wanted or 0
        """How many replicas must have a write."""
        self.missing = False
        """The shard has had a replica, and now goes on without."""
        self.stalled = False
        """The last wait timed out. Writes then fail at once, so that no queue of timeouts builds up."""
        self.timeouts = 0
        self.label = database.endpoint.label(address)
        self._database, self._address, self._wanted = database, address, wanted
        self._survey = ClusterSurvey(database, address) if address else PrimarySurvey(database)
        self._surveyed: str | None = None
        """The server of which `needed` was found."""
        self._replication_id = ""
        self.promoted_from: str | None = None
        """The replication id of the primary that this one has replaced."""
        self._link = link
        self._own_link: Link | None = None
        self._held: list[Held] = []
        self._confirming = False
        self._tasks = Tasks()
        if wanted != 0:
            self._tasks.every(_SURVEY_SECONDS, self.survey)

    @property
    def awaited(self) -> bool:
        """True too while it is not known whether the present server has replicas."""
        return self.needed > 0 or self._is_unknown()

    @property
    def replication_id(self) -> str:
        """Empty unless it is sure to be that of the server which gets the next command."""
        return self._replication_id if self._link.is_connected and not self._is_unknown() else ""

    def hold(self, recipient: Recipient, reply: Any) -> None:
        """Passes on a reply that the primary has just given, or else `Unavailable`."""
        if not self.awaited:
            recipient.set_result(reply)
        elif self.stalled:
            recipient.set_exception(Unavailable(NO_REPLICA))
        else:
            self._held.append((recipient, reply, self._link.server))
            if not self._confirming:
                self._confirming = True
                self._tasks.spawn(self._confirm_held())

    async def survey(self) -> None:
        if self._wanted == 0:
            return
        try:
            info = await self._database.info(self._address, "replication")
        except ResponseError as error:
            raise Unavailable(self._database.endpoint.explain(error)) from None
        server, did = self._link.server, self.needed > 0
        self._replication_id, self.promoted_from = info.get("master_replid", ""), info.get("master_replid2")
        if self._wanted:
            self._surveyed = server
            return
        if info.get("role") == "slave":
            self.needed, self.missing, self._surveyed = 0, False, None
            return
        self.needed, self._surveyed = int(await self._survey.counts_on_one(info, did)), server
        was_promoted = info.get("second_repl_offset", "-1") != "-1"
        if self.needed and not did:
            self._database.replicated, self.missing = True, False
            log.info("writes wait for a replica", extra={"redis": self.label})
        elif not (self.needed or self.missing) and (did or was_promoted):
            self.missing = True
            log.warning(
                "going on without a replica, so a failover could lose writes", extra={"redis": self.label}
            )

    async def close(self) -> None:
        await self._tasks.close()

    def _is_unknown(self) -> bool:
        return self._wanted != 0 and (self._surveyed is None or self._surveyed != self._link.server)

    async def _confirm_held(self) -> None:
        """One wait at a time, for all that was held before it began. A stall is watched until it ends."""
        batch: list[Held] = []
        failure = _UNCONFIRMED
        try:
            while self._held or self.stalled:
                batch, self._held = self._held, []
                server = await self._wait()
                self._note_stall(stalled=server is None)
                if server is None:
                    batch, self._held = batch + self._held, []
                for recipient, reply, given_by in batch:
                    _settle(recipient, reply if server and given_by == server else failure)
                batch = []
        except Unavailable as error:
            failure = error
        finally:
            batch, self._held, self._confirming, self.stalled = batch + self._held, [], False, False
            for recipient, _, _ in batch:
                _settle(recipient, failure)

    async def _wait(self) -> str | None:
        """The server whose replicas have confirmed, or None if they have not."""
        if self._is_unknown():
            await self.survey()
        if not self.needed:
            return self._link.server
        if (link := self._own_link) is None:
            link = self._own_link = Link(self._database.endpoint, self._address)
            self._tasks.spawn(link.run())
        for key in self._barrier_keys():
            if self._address:
                link.send(("ASKING",)).cancel()
            needed, barrier = self.needed, link.send(("EVAL", _BARRIER, 1, key))
            written, count = await asyncio.gather(barrier, link.send(("WAIT", needed, _WAIT_MS)))
            if not isinstance(written, AskError):
                break
        if link.server != self._link.server:
            # The host name has moved, and only one of the connections has followed it.
            link.reconnect()
            self._link.reconnect()
            self._database.failovers += 1
            raise Unavailable("the primary has been replaced")
        for reply in written, count:
            if isinstance(reply, RedisError):
                raise self._database.refused(reply)
        return link.server if count >= needed else None

    def _barrier_keys(self) -> Iterator[str]:
        """First those of the shard's own slots. A new shard may have only one that it is importing."""
        for own in True, False:
            yield from (
                key for key in BARRIER_KEYS if (self._database.address_of(key) == self._address) == own
            )

    def _note_stall(self, *, stalled: bool) -> None:
        self.timeouts += stalled
        if stalled and not self.stalled:
            log.warning("no replica confirms writes, so they are refused", extra={"redis": self.label})
        elif self.stalled and not stalled and self.needed:
            log.info("a replica confirms writes again", extra={"redis": self.label})
        self.stalled = stalled


def _settle(recipient: Recipient, outcome: Any) -> None:
    if recipient.done():
        return
    if isinstance(outcome, Unavailable):
        recipient.set_exception(Unavailable(outcome.cause))
    else:
        recipient.set_result(outcome)
