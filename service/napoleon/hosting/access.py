"""Reaches a server's data, whether or not the server is running."""

import asyncio
import time
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager

from napoleon.admin.work import AdminError
from napoleon.runtime.errors import StartupError
from napoleon.server.settings import Settings
from napoleon.store.archive.ownership import WrongArchive
from napoleon.store.embedded.server import EmbeddedRedis, FolderInUse

from .defaults import with_default_archive
from .wiring import Service, open_service

_WAIT_SECONDS = 30


@asynccontextmanager
async def open_data(settings: Settings, *, create: bool = False) -> AsyncIterator[Service]:
    async with AsyncExitStack() as stack:
        if settings.redis_url:
            service = await stack.enter_async_context(open_service(settings, settings.redis_url))
        else:
            service = await _open_folder(stack, with_default_archive(settings), create)
        yield service
        await service.delivery.drained()


async def _open_folder(stack: AsyncExitStack, settings: Settings, create: bool) -> Service:
    embedded = EmbeddedRedis(settings.data_dir)
    if not create and not (embedded.folder / "appendonlydir").is_dir():
        raise AdminError(
            f"there is no Napoleon data in {embedded.folder}; give the server's --data-dir or --redis-url"
        )
    give_up = time.monotonic() + _WAIT_SECONDS
    while True:
        try:
            await embedded.start()
        except FolderInUse:
            try:
                return await stack.enter_async_context(open_service(settings, embedded.url))
            except WrongArchive:
                raise
            except StartupError:
                # The server that holds the folder may be starting or stopping.
                if time.monotonic() > give_up:
                    raise
                await asyncio.sleep(0.2)
        else:
            stack.push_async_callback(embedded.stop)
            return await stack.enter_async_context(open_service(settings, embedded.url))
