"""A real PostgreSQL for tests, on a loopback port."""

import os
import pwd
import secrets
import shutil
import signal
import subprocess
import tempfile
from contextlib import suppress
from pathlib import Path

import asyncpg
import psutil

from tests.support.redis_servers import free_port
from tests.support.waiting import blocking, eventually

# Debian, Red Hat and Homebrew keep the server's programs off the PATH.
_FOLDERS = ("usr/lib/postgresql/*/bin", "usr/pgsql-*/bin", "opt/homebrew/opt/postgresql*/bin")


def find_programs():
    """The folder that holds `initdb` and `postgres`, or None."""
    on_path = [Path(found).resolve().parent] if (found := shutil.which("initdb")) else []
    folders = [*on_path, *(folder for pattern in _FOLDERS for folder in sorted(Path("/").glob(pattern)))]
    return next((folder for folder in folders if (folder / "postgres").exists()), None)


class PostgresServer:
    """Restartable on the same data. `options` are PostgreSQL's own settings."""

    def __init__(self, **options):
        self._programs = find_programs()
        assert self._programs, "PostgreSQL is not installed; on Debian or Ubuntu: sudo apt install postgresql"
        self.port = free_port()
        self.url = f"postgresql://napoleon@127.0.0.1:{self.port}/postgres"
        self.options = {
            "listen_addresses": "127.0.0.1",
            "port": self.port,
            "unix_socket_directories": "",
            "shared_buffers": "16MB",
            **options,
        }
        self.process = None
        # PostgreSQL refuses to run as root, and no other user can enter pytest's folders.
        self.folder = Path(tempfile.mkdtemp(prefix="napoleon-postgres-"))
        self._run_as = {"cwd": self.folder}
        if os.getuid() == 0:
            user = pwd.getpwnam("nobody")
            os.chown(self.folder, user.pw_uid, user.pw_gid)
            self._run_as |= {"user": user.pw_uid, "group": user.pw_gid, "extra_groups": []}

    def start(self):
        if not (self.folder / "data").exists():
            flags = "--username=napoleon", "--auth=trust", "--no-sync", "--locale=C", "--encoding=UTF8"
            made = subprocess.run(
                [self._programs / "initdb", *flags, "data"], capture_output=True, **self._run_as
            )
            assert made.returncode == 0, made.stderr
        settings = [f"--{name}={value}" for name, value in self.options.items()]
        with (self.folder / "output.log").open("ab") as output:
            command = [self._programs / "postgres", "-D", "data", *settings]
            self.process = subprocess.Popen(command, stdout=output, stderr=output, **self._run_as)
        blocking(eventually(self._answers))
        return self

    async def _answers(self):
        assert self.process.poll() is None, (self.folder / "output.log").read_text()
        with suppress(OSError, asyncpg.PostgresError):
            return await self.fetch("SELECT 1")

    async def fetch(self, statement, url=None):
        connection = await asyncpg.connect(url or self.url)
        try:
            return await connection.fetch(statement)
        finally:
            await connection.close()

    async def new_database(self):
        """The URL of an empty one."""
        name = f"test_{secrets.token_hex(4)}"
        await self.fetch(f"CREATE DATABASE {name}")
        return f"{self.url.rpartition('/')[0]}/{name}"

    def _signal(self, number):
        """Each connection is a process of its own. The parent is stopped first, so that it starts no more."""
        self.process.send_signal(signal.SIGSTOP)
        children = psutil.Process(self.process.pid).children()
        for child in children:
            with suppress(psutil.NoSuchProcess):
                child.send_signal(number)
        self.process.send_signal(number)
        return children

    def freeze(self):
        self._signal(signal.SIGSTOP)

    def thaw(self):
        self._signal(signal.SIGCONT)

    def kill(self):
        if self.process and self.process.poll() is None:
            children = self._signal(signal.SIGKILL)
            self.process.wait()
            # It does not start again while one of them holds the shared memory.
            blocking(eventually(lambda: all(map(_has_ended, children))))

    def __enter__(self):
        try:
            return self.start()
        except BaseException:
            self.__exit__()
            raise

    def __exit__(self, *_):
        if self.process and self.process.poll() is None:
            # Unlike a kill, this frees its shared memory.
            self.thaw()
            self.process.send_signal(signal.SIGQUIT)
            self.process.wait()
        shutil.rmtree(self.folder)


def _has_ended(process):
    try:
        return process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True
