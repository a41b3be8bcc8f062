"""The process that makes one nightly backup. If it fails, it prints the reason and exits with 1."""

import asyncio
import os
import pickle
import sys
from pathlib import Path

from napoleon.admin.rotation import back_up_and_rotate
from napoleon.admin.work import AdminError
from napoleon.runtime.errors import Refusal, StartupError
from napoleon.server.settings import Settings

from .wiring import open_service


async def _work(settings: Settings, path: Path) -> None:
    # The node keeps the pipe open. Once it has died, another node may begin the same backup.
    asyncio.get_running_loop().add_reader(sys.stdin, os._exit, 1)
    async with open_service(settings, settings.redis_url or "") as service:
        await back_up_and_rotate(service, path, settings.backup_keep)


if __name__ == "__main__":
    os.nice(10)
    try:
        asyncio.run(_work(*pickle.load(sys.stdin.buffer)))
    except (AdminError, OSError, Refusal, StartupError) as error:
        print(error)
        sys.exit(1)
