"""The parent's handle on one worker process."""

import asyncio
import logging
import os
import pickle
import subprocess
import sys
from contextlib import suppress
from typing import Any

from . import child

_log = logging.getLogger(__name__)


class WorkerDied(Exception):
    """The process ended before it answered."""


class Worker:
    """Starts at once, in a task of its own, so that a caller who gives up never leaves a process behind."""

    def __init__(self) -> None:
        self._stopping = asyncio.Event()
        self._started = asyncio.Event()
        self._process: asyncio.subprocess.Process | None = None
        self.life = asyncio.create_task(self._live())

    @property
    def alive(self) -> bool:
        return self._process is not None and self._process.returncode is None

    async def call(self, job: bytes) -> tuple[Any, Exception | None]:
        """The job's result, or what it raised."""
        await self._started.wait()
        process = self._process
        if not (process and process.stdin and process.stdout) or process.stdin.is_closing():
            raise WorkerDied
        try:
            process.stdin.write(job)
            await process.stdin.drain()
            (size,) = child.HEADER.unpack(await process.stdout.readexactly(child.HEADER.size))
            result, error = pickle.loads(await process.stdout.readexactly(size))
        except (OSError, asyncio.IncompleteReadError) as cause:
            raise WorkerDied from cause
        return result, error

    def stop(self) -> None:
        self._stopping.set()

    async def _live(self) -> None:
        try:
            process = self._process = await _spawn()
        except OSError:
            _log.exception("could not start a worker")
            return
        finally:
            self._started.set()
        try:
            await self._stopping.wait()
        finally:
            with suppress(ProcessLookupError):
                process.kill()
            if process.stdin:
                process.stdin.close()
            # A process counts as ended only when its output has been read to the end.
            with suppress(RuntimeError, OSError):
                if process.stdout:
                    await process.stdout.read()
            await process.wait()


async def _spawn() -> asyncio.subprocess.Process:
    return await asyncio.create_subprocess_exec(
        sys.executable,
        "-P",
        child.__file__,
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        env=os.environ | {"PYTHONPATH": os.pathsep.join(filter(None, sys.path))},
        creationflags=getattr(subprocess, "BELOW_NORMAL_PRIORITY_CLASS", 0),
    )
