"""A real nginx on loopback."""

import os
import shutil
import socket
import subprocess
from contextlib import asynccontextmanager

import pytest

from tests.support.nodes import Remote
from tests.support.waiting import eventually

NGINX = shutil.which("nginx", path=f"{os.environ.get('PATH', '')}:/usr/sbin")
needs_nginx = pytest.mark.skipif(
    not NGINX and os.environ.get("CI") != "true", reason="nginx is not installed"
)


@asynccontextmanager
async def run_nginx(config, port, folder):
    """Runs a configuration that listens on `port`."""
    assert NGINX, "nginx is not installed"
    (folder / "nginx.conf").write_text(config)
    # Started by root, its workers would become a user who cannot enter pytest's folders.
    own = "daemon off;" + " user root;" * (os.getuid() == 0)
    command = [NGINX, "-e", "stderr", "-g", own, "-c", folder / "nginx.conf"]
    with subprocess.Popen(command) as process:  # noqa: ASYNC220

        def listening():
            assert process.poll() is None
            with socket.socket() as probe:
                return probe.connect_ex(("127.0.0.1", port)) == 0

        try:
            await eventually(listening)
            async with Remote(f"http://127.0.0.1:{port}") as remote:
                yield remote
        finally:
            process.terminate()
