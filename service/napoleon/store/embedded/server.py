"""The Redis that `napoleon serve` runs for itself: durable, on a unix socket, and supervised."""

import asyncio
import contextlib
import fcntl
import hashlib
import logging
import os
import shutil
import signal
import subprocess
import sys
import time
from collections.abc import Callable
from itertools import chain
from pathlib import Path
from typing import IO
from urllib.parse import quote

import psutil
from platformdirs import user_data_path

from napoleon.runtime.errors import StartupError

from . import append_only
from .binaries import find_server, version_of

log = logging.getLogger(__name__)

_MAX_SOCKET_PATH = 100
_POLL_SECONDS = 0.02
_STOP_SECONDS = 1
_ASK_SECONDS = 5
_RELAUNCH_SECONDS = 2
_OPTIONS = {
    "port": "0",
    "unixsocketperm": "600",
    "appendonly": "yes",
    # `compaction.py` asks for rewrites, once it has checked for room.
    "auto-aof-rewrite-percentage": "0",
    "save": "",
    "maxmemory-policy": "noeviction",
    # Redis sets aside a whole node for every stream, however short.
    "stream-node-max-bytes": "1024",
    "logfile": "redis.log",
    "loglevel": "warning",
}
_DISK_RESERVE = 32 << 20
ROOM_TO_KEEP = 2 * _DISK_RESERVE
"""A rewrite of the append-only file may not leave less than this free."""
# A Redis that syncs every write exits when one fails, and then nothing can be read either. So before the disk
# is full, it is told to require a replica, which makes it refuse writes. With `everysec` it also outlives
# a failed write of its own, such as a key's expiry.
_READ_ONLY = {"min-replicas-to-write": "1", "appendfsync": "everysec"}
_WRITABLE = {"min-replicas-to-write": "0", "appendfsync": "always"}
# Runs in the child before it becomes Redis: notes its pid, and on Linux has it stopped when its parent dies.
_LAUNCHER = """
import contextlib, ctypes, os, sys
with contextlib.suppress(OSError):
    os.write(int(sys.argv[1]), b"%d" % os.getpid())
if sys.platform == "linux":
    ctypes.CDLL(None).prctl(1, 15)
os.execv(sys.argv[2], sys.argv[2:])
"""


class FolderInUse(StartupError):
    pass


def data_folder(given: Path | None) -> Path:
    return (given or user_data_path("napoleon", appauthor=False)).expanduser().resolve()


def _try_lock(file: IO[bytes]) -> bool:
    try:
        fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except BlockingIOError:
        return False
    return True


class EmbeddedRedis:
    """Two locks guard the folder: the service holds one, and the Redis process inherits the other."""

    def __init__(self, folder: Path | None, max_memory: int = 0) -> None:
        """`max_memory` is in bytes; 0 sets no ceiling."""
        self.folder = data_folder(folder)
        self._log = self.folder / "redis.log"
        self._max_memory = max_memory
        self._read_only = False
        self._told_read_only: bool | None = None
        """The mode that Redis is in, or None if it did not answer."""
        self._socket = self.folder / "redis.sock"
        # A socket's path has a length limit, and a URL cannot name a path that is not text.
        if len(os.fsencode(self._socket)) > _MAX_SOCKET_PATH or not str(self._socket).isprintable():
            digest = hashlib.sha256(os.fsencode(self.folder)).hexdigest()[:16]
            self._socket = Path("/tmp", f"napoleon-{os.getuid()}-{digest}", "redis.sock")
        self.url = f"unix://{quote(str(self._socket))}"
        self._binary = ""
        self._lock: IO[bytes] | None = None
        self._process: subprocess.Popen[bytes] | None = None

    async def start(self, meanwhile: Callable[[], object] = lambda: None) -> None:
        """Calls `meanwhile` while Redis loads its data."""
        try:
            self._claim_folder()
            self._binary = find_server()
            await self._launch(meanwhile)
        except BaseException as error:
            await self.stop()
            if isinstance(error, OSError):
                raise StartupError(f"cannot use the data folder {self.folder}: {error.strerror}") from None
            raise

    async def supervise(self) -> None:
        """Starts Redis again if it has died, and refuses writes while the disk is full. Call it often."""
        if self._process and self._process.poll() is not None:
            log.error("the embedded Redis died; starting it again", extra={"exit": self._process.returncode})
            try:
                await self._launch()
            except (StartupError, OSError) as error:
                log.error("the embedded Redis did not start", extra={"cause": str(error)})
                await asyncio.sleep(_RELAUNCH_SECONDS)
        elif self._process:
            self._check_disk()
            if self._told_read_only != self._read_only:
                options = (_READ_ONLY if self._read_only else _WRITABLE).items()
                reply = await self._ask(" ".join(["CONFIG SET", *chain(*options)]))
                self._told_read_only = self._read_only if reply == b"+OK" else None

    async def stop(self) -> None:
        if process := self._process:
            self._process = None
            process.terminate()
            give_up = time.monotonic() + _STOP_SECONDS
            while process.poll() is None:
                if time.monotonic() > give_up:
                    process.kill()  # Safe: every acknowledged write is on disk already.
                await asyncio.sleep(_POLL_SECONDS)
            if self._socket.parent != self.folder:
                with contextlib.suppress(OSError):
                    self._socket.unlink(missing_ok=True)
                    self._socket.parent.rmdir()
        if self._lock:
            self._lock.close()
            self._lock = None

    def _check_disk(self) -> None:
        try:
            free = shutil.disk_usage(self.folder).free
        except OSError:
            return
        if free < ROOM_TO_KEEP and self._stop_rewrite():
            return  # Redis now removes the unfinished file.
        # Twice the room is needed to resume, so that the mode does not flap.
        read_only = free < _DISK_RESERVE * (2 if self._read_only else 1)
        if read_only and not self._read_only:
            message = f"the disk is full, so writes are refused until {_DISK_RESERVE * 2 >> 20} MB are free"
            log.error(message, extra={"folder": self.folder})
        elif self._read_only and not read_only:
            log.info("the disk has room again, so writes resume", extra={"folder": self.folder})
        self._read_only = read_only

    def _stop_rewrite(self) -> bool:
        """Says whether one was under way. Redis has no other child process, and survives this one's death."""
        if self._process is None or self._process.poll() is not None:
            return False
        with contextlib.suppress(psutil.NoSuchProcess):
            for child in psutil.Process(self._process.pid).children():
                child.kill()
                log.warning("a rewrite of the append-only file was stopped, since the disk is nearly full")
                return True
        return False

    def _claim_folder(self) -> None:
        self.folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        self._lock = (self.folder / "service.lock").open("ab")
        if not _try_lock(self._lock):
            raise FolderInUse(
                f"another Napoleon is using {self.folder}; stop it or choose another --data-dir"
            )

    def _clear_socket(self) -> None:
        if self._socket.parent != self.folder:
            self._socket.parent.mkdir(mode=0o700, exist_ok=True)
            if self._socket.parent.lstat().st_uid != os.getuid():
                raise StartupError(f"{self._socket.parent} belongs to another user")
        self._socket.unlink(missing_ok=True)

    async def _launch(self, meanwhile: Callable[[], object] = lambda: None) -> None:
        with (self.folder / "redis.lock").open("a+b", buffering=0) as lock:
            await self._stop_orphan(lock)
            lock.truncate(0)
            self._clear_socket()
            append_only.repair(self.folder)
            self._check_disk()
            self._told_read_only = self._read_only
            logged = self._log.stat().st_size if self._log.exists() else 0
            process = self._spawn([str(lock.fileno()), self._binary, *self._arguments()], lock.fileno())
        meanwhile()
        # While it loads, it answers -LOADING. When it cannot save, it still serves reads.
        while not (await self._ask("PING")).startswith((b"+PONG", b"-MISCONF")):
            if process.poll() is not None:
                raise StartupError(self._failure(logged))
            await asyncio.sleep(_POLL_SECONDS)

    def _arguments(self) -> list[str]:
        options = _OPTIONS | (_READ_ONLY if self._read_only else _WRITABLE)
        options |= {
            "dir": str(self.folder),
            "unixsocket": str(self._socket),
            "maxmemory": str(self._max_memory),
            # A snapshot loads faster than plain commands, but only Redis 7.0's opens in every other server.
            "aof-use-rdb-preamble": "yes" if version_of(self._binary) == (7, 0) else "no",
        }
        return [part for name, value in options.items() for part in (f"--{name}", value)]

    def _failure(self, log_offset: int) -> str:
        reason = f"{self._binary} did not start; {self._log} says why"
        with self._log.open("rb") as file:
            file.seek(log_offset)
            if b"check-aof" not in file.read():
                return reason
        return (
            f"{reason}. Its append-only file is damaged. Restore a backup, or copy the folder and then drop "
            f"all that follows the damage with: {append_only.repair_command(self._binary, self.folder)}"
        )

    def _spawn(self, arguments: list[str], lock: int) -> subprocess.Popen[bytes]:
        with self._log.open("ab") as output:
            # Its own session keeps Ctrl-C from stopping it before the service has finished with it.
            self._process = subprocess.Popen(
                [sys.executable, "-I", "-S", "-c", _LAUNCHER, *arguments],
                stdin=subprocess.DEVNULL,
                stdout=output,
                stderr=output,
                # Since 7.2, Redis exits if the environment names a locale that is not installed.
                env=os.environ | {"LC_ALL": "C"},
                pass_fds=[lock],
                start_new_session=True,
            )
        return self._process

    async def _stop_orphan(self, lock: IO[bytes]) -> None:
        """Ends a Redis that outlived its service, or the child of a dead one that is rewriting its log.

        Either holds the lock, and is in the process group that the lock names.
        """
        began = time.monotonic()
        while not _try_lock(lock):
            waited = time.monotonic() - began
            if waited > 30:
                raise FolderInUse(f"a Redis left running still holds {self.folder}; stop it")
            lock.seek(0)
            if pid := lock.read():
                with contextlib.suppress(ProcessLookupError):
                    os.killpg(int(pid), signal.SIGTERM if waited < _STOP_SECONDS else signal.SIGKILL)
            await asyncio.sleep(0.1)

    async def _ask(self, command: str) -> bytes:
        """The first line of the reply, or nothing if Redis cannot be reached."""
        try:
            async with asyncio.timeout(_ASK_SECONDS):
                reader, writer = await asyncio.open_unix_connection(str(self._socket))
                with contextlib.closing(writer):
                    writer.write(f"{command}\r\n".encode())
                    return (await reader.readline()).rstrip()
        except OSError:
            return b""
