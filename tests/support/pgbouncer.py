"""A real PgBouncer on loopback."""

import os
import shutil
import socket
import subprocess
from contextlib import asynccontextmanager

import pytest

from tests.support.redis_servers import free_port
from tests.support.waiting import eventually

PGBOUNCER = shutil.which("pgbouncer", path=f"{os.environ.get('PATH', '')}:/usr/sbin")
needs_pgbouncer = pytest.mark.skipif(
    not PGBOUNCER and os.environ.get("CI") != "true", reason="PgBouncer is not installed"
)


@asynccontextmanager
async def run_pgbouncer(postgres, folder):
    """In transaction mode, with fewer connections than one node opens. Gives its port."""
    port, config = free_port(), folder / "pgbouncer.ini"
    config.write_text(
        f"[databases]\n* = host=127.0.0.1 port={postgres.port} user=napoleon\n"
        f"[pgbouncer]\nlisten_addr = 127.0.0.1\nlisten_port = {port}\nunix_socket_dir =\n"
        "auth_type = any\npool_mode = transaction\ndefault_pool_size = 2\nserver_round_robin = 1\n"
    )
    user = ["--user=nobody"] if os.getuid() == 0 else []
    with subprocess.Popen([PGBOUNCER, *user, config]) as process:  # noqa: ASYNC220

        def listening():
            assert process.poll() is None
            with socket.socket() as probe:
                return probe.connect_ex(("127.0.0.1", port)) == 0

        try:
            await eventually(listening)
            yield port
        finally:
            process.kill()
