"""Filing reports, the queue of open ones, and erasing them with their author or subject."""

from collections.abc import Set
from contextlib import suppress

import msgspec

from napoleon.eventlog.log import Entry
from napoleon.eventlog.policy import Policy
from napoleon.eventlog.projection import Projection
from napoleon.eventlog.upkeep import Erasure
from napoleon.features.identity.players.model import PLAYER, Player
from napoleon.features.identity.players.players import Players
from napoleon.features.identity.players.redaction import is_forgotten
from napoleon.runtime.clock import DAY
from napoleon.runtime.errors import Refusal
from napoleon.runtime.ids import derived_id
from napoleon.server.core import Core
from napoleon.store.views.index import Index
from napoleon.store.views.views import Views

from .report import REPORT, Closed, Filed, Report

REPORTS_A_DAY = 10


def _queue(views: Views) -> Index:
    return Index(views, "reports", "open")


def _of(views: Views, player_id: str, role: str) -> Index:
    """The reports that a player has `filed`, or has been `named` in."""
    return Index(views, f"reports:{player_id}", role)


async def _project(views: Views, report: Report) -> None:
    entry = {report.id: report.at}
    await _of(views, report.filed.author, "filed").add(entry)
    await _of(views, report.filed.player, "named").add(entry)
    await (_queue(views).remove(report.id) if report.closed else _queue(views).add(entry))


def _redact(stream: str, entries: list[Entry], deleted: Set[str]) -> list[Entry]:
    if stream.startswith(REPORT.stream("")) and entries:
        with suppress(msgspec.DecodeError):
            filed = REPORT.decode(entries[0].event)
            if isinstance(filed, Filed) and {filed.author, filed.player} & deleted:
                return []
    return entries


class Reports:
    def __init__(self, core: Core, players: Players) -> None:
        self._core = core
        self._players = players
        self._repository = core.registry.add(REPORT)
        self._views = core.add_projection(
            Projection(name="reports", version=1, source=REPORT, project=_project)
        )
        core.upkeep.erasures.append(Erasure(PLAYER.kind, is_forgotten, _redact, None, self._erase))
        core.delivery.add(
            Policy(name="erase-reports", source=PLAYER, cares=lambda _, p: p.deleted, act=self._if_deleted)
        )
        # A report can be stored just after the deletion that should have taken it.
        core.delivery.add(Policy(name="erase-late-reports", source=REPORT, act=self._if_either_deleted))

    async def file(self, filed: Filed, address: str) -> None:
        """The same report on the same day is stored once."""
        now = self._core.clock()
        id_ = derived_id(
            "report", filed.author, filed.player, filed.reason, filed.game or "", str(now // DAY)
        )
        if await self._repository.find(id_):
            return
        recent = await _of(self._views, filed.author, "filed").highest(0, REPORTS_A_DAY, least=now - DAY)
        if len(recent) >= REPORTS_A_DAY:
            raise Refusal("limit", f"you can send {REPORTS_A_DAY} reports in a day")
        # With no share for the player, or each new guest would bring more reports.
        self._core.limits.spend(address, "reports")
        await self._repository.execute(id_, filed)

    async def open(self, offset: int, limit: int) -> list[Report]:
        """The oldest first."""
        ids = [id_ for id_, _ in await _queue(self._views).lowest(offset, limit)]
        found = [report for report in await self._repository.find_all(ids) if not report.closed]
        # A late projection may have put back one that has been closed or erased.
        await _queue(self._views).tidy(*set(ids) - {report.id for report in found})
        return found

    async def close_about(self, player_id: str) -> None:
        ids = await _of(self._views, player_id, "named").highest(0, -1)
        for id_ in await _queue(self._views).among(ids).highest(0, len(ids)):
            await self._repository.execute(id_, Closed())

    async def _if_deleted(self, player: Player) -> None:
        if player.deleted:
            await self._erase(player.id)

    async def _if_either_deleted(self, report: Report) -> None:
        for player in await self._players.repository.find_all({report.filed.author, report.filed.player}):
            await self._if_deleted(player)

    async def _erase(self, player_id: str) -> None:
        for index in (_of(self._views, player_id, role) for role in ("filed", "named")):
            if ids := await index.highest(0, -1):
                for id_ in ids:
                    await self._core.store.inventory.rewrite(REPORT.stream(id_), lambda entries: [])
                await self._core.compaction.request_purge()
                await _queue(self._views).tidy(*ids)
                await index.tidy(*ids)
