"""The `napoleon` command, as a user's shell runs it."""

import asyncio
import os

from typer.testing import CliRunner

from napoleon.cli.app import app
from tests.support.clients import finish, start_program
from tests.support.redis_servers import free_port
from tests.support.servers import NAPOLEON, clean_environment


class Shell:
    """Runs the real command with an empty config folder, and by default a closed port to talk to."""

    def __init__(self, folder):
        self.folder = folder
        self.env = clean_environment(
            HOME=str(folder),
            XDG_CONFIG_HOME=str(folder / "config"),
            NAPOLEON_SERVER=f"http://127.0.0.1:{free_port()}",
            PYTHONIOENCODING="utf-8",
        )
        self.started = []

    async def start(self, *arguments, env=None, **options):
        env = self.env | (env or {})
        self.started.append(await start_program(*NAPOLEON, *arguments, env=env, cwd=self.folder, **options))
        return self.started[-1]

    async def __call__(self, *arguments, stdin=b"", env=None):
        return await finish(await self.start(*arguments, env=env), stdin)

    def invoke(self, *arguments, stdin=None):
        """In this process, which is quicker. Not for commands that read moves."""
        env = dict.fromkeys(name for name in os.environ if name not in self.env) | self.env
        return CliRunner().invoke(app, arguments, stdin, env, catch_exceptions=False)

    async def quick(self, *arguments, stdin=None):
        result = await asyncio.to_thread(self.invoke, *arguments, stdin=stdin)
        return result.exit_code, result.stdout, result.stderr
