"""A real `napoleon serve` in a process of its own."""

import os
import subprocess
import sys
from pathlib import Path

from tests.support.redis_servers import free_port
from tests.support.waiting import blocking, eventually

NAPOLEON = [str(Path(sys.executable).with_name("napoleon"))]


def clean_environment(**extra):
    """This process's variables, less any that would point a command at somebody's real server."""
    return {name: value for name, value in os.environ.items() if not name.startswith("NAPOLEON_")} | extra


class ServerProcess:
    """Restartable on the same port and data. Its output goes to `log`, beside the data folder."""

    def __init__(self, data_dir, *flags, env=None):
        self.data_dir = Path(data_dir)
        self.port = free_port()
        self.url = f"http://127.0.0.1:{self.port}"
        self.command = [*NAPOLEON, "serve", "--port", str(self.port), "--data-dir", str(data_dir), *flags]
        # Drawing the dailies ahead would keep a core busy for as long as a test runs. Scripts play too fast.
        self.env = clean_environment(
            **{"NAPOLEON_NO_DRAW_AHEAD": "1", "NAPOLEON_NO_HOLDS": "1"} | (env or {})
        )
        self.log = self.data_dir.with_name(f"{self.data_dir.name}-{self.port}.log")
        self.process = None

    def start(self):
        self.log.parent.mkdir(parents=True, exist_ok=True)
        with self.log.open("ab") as output:
            begins_at = output.tell()
            self.process = subprocess.Popen(self.command, stdout=output, stderr=output, env=self.env)

        def serving():
            assert self.process.poll() is None, self.log.read_text()
            return self.url.encode() in self.log.read_bytes()[begins_at:]

        blocking(eventually(serving))
        return self

    def kill(self):
        self.process.kill()
        self.process.wait()

    def stop(self):
        self.process.terminate()
        try:
            return self.process.wait(15)
        finally:
            self.kill()

    def __enter__(self):
        return self.start()

    def __exit__(self, *_):
        self.stop()
