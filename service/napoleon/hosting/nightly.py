"""`serve --backup-dir`: decides when a backup is due, and has one node make it in a process of its own."""

import asyncio
import logging
import pickle
import sys
from dataclasses import replace as with_settings
from datetime import date

from msgspec.structs import replace

from napoleon.runtime.clock import HOUR, SECOND
from napoleon.server.core import Core
from napoleon.store.backup_status import BackupStatus, read_status, write_status
from napoleon.store.redis.lease import Lease

log = logging.getLogger(__name__)

CHECK_SECONDS = 30
_AFTER_MIDNIGHT = 3 * HOUR
_RETRY = HOUR
_LEASE_SECONDS = 60
_MOST_SECONDS = 12 * 3600


class Nightly:
    def __init__(self, core: Core, redis_url: str) -> None:
        self._core = core
        self._job_settings = with_settings(core.settings, redis_url=redis_url, gather_metrics=None)
        self._status = BackupStatus()
        self._unrecorded: BackupStatus | None = None
        core.gauges["napoleon_backup_failed"] = (
            "1 if the last nightly backup failed",
            lambda: self._status.problem is not None,
        )
        core.gauges["napoleon_backup_success_timestamp_seconds"] = (
            "When a nightly backup was last verified",
            lambda: self._status.succeeded_at / SECOND,
        )

    async def run_if_due(self) -> None:
        lease = Lease(self._core.database, "backup", _LEASE_SECONDS)
        if await self._is_due() and await lease.take():
            async with lease.kept():
                # Another node may have finished just before the lease was taken.
                if await self._is_due():
                    self._status = self._unrecorded = await self._back_up()
                    await self._record()

    async def _record(self) -> None:
        """A full disk can fail the backup and Redis together, so the outcome waits until Redis takes it."""
        if self._unrecorded:
            await write_status(self._core.database, self._unrecorded)
            self._unrecorded = None

    async def _is_due(self) -> bool:
        await self._record()
        status = self._status = await read_status(self._core.database)
        now = self._core.clock()
        if status.problem:
            return abs(now - status.tried_at) >= _RETRY
        return not status.succeeded_at or self._night(status.succeeded_at) != self._night(now)

    def _night(self, at: int) -> date:
        return self._core.calendar.day_at(at - _AFTER_MIDNIGHT)

    async def _back_up(self) -> BackupStatus:
        now, folder = self._core.clock(), self._core.settings.backup_dir
        assert folder
        path = folder / f"napoleon-{self._night(now)}.backup"
        try:
            if not (problem := await self._run_job(pickle.dumps((self._job_settings, path)))):
                log.info("backed up", extra={"file": path})
                return BackupStatus(now, None, now, path.stat().st_size)
        except TimeoutError:
            problem = "it took over twelve hours"
        except OSError as error:
            problem = str(error)
        log.error("the nightly backup failed", extra={"reason": problem})
        return replace(self._status, tried_at=now, problem=problem)

    async def _run_job(self, assignment: bytes) -> str | None:
        """Gives the reason if it fails. The assignment holds passwords, so it goes through a pipe."""
        pipe = asyncio.subprocess.PIPE
        job = await asyncio.create_subprocess_exec(
            sys.executable,
            "-P",
            "-m",
            "napoleon.hosting.backup_job",
            stdin=pipe,
            stdout=pipe,
            start_new_session=True,
        )
        assert job.stdin and job.stdout
        try:
            job.stdin.write(assignment)
            async with asyncio.timeout(_MOST_SECONDS):
                reason = (await job.stdout.read()).decode(errors="replace").strip()
                return (
                    (reason or f"its process ended with status {code}")
                    if (code := await job.wait())
                    else None
                )
        finally:
            job.stdin.close()
            if job.returncode is None:
                job.kill()
                await job.wait()
