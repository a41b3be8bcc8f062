"""`napoleon serve` as a process: the port, the embedded Redis, the node, and the signals that stop them."""

import asyncio
import contextlib
import gc
import logging
import resource
import signal
import socket
import sys
from collections.abc import AsyncIterator, Coroutine, Sequence
from typing import Any

from napoleon.admin.rebuild import finish_abandoned_rebuild
from napoleon.hosting.wiring import running_node
from napoleon.runtime.tasks import Tasks
from napoleon.server.node import Node
from napoleon.server.settings import Settings
from napoleon.store.capacity import default_max_memory
from napoleon.store.embedded import EmbeddedRedis

from .access import with_default_archive
from .greeting import greeting
from .listen import SharedPort, addresses_of, listen
from .logs import log_to_stderr
from .supervisor import Supervisor
from .worker import Assignment, work

log = logging.getLogger(__name__)

_REBUILD_CHECK_SECONDS = 5


def run(settings: Settings) -> None:
    """Serves until SIGTERM or Ctrl-C. Raises `StartupError` if it cannot begin."""
    log_to_stderr()
    _allow_many_sockets()
    settings = with_default_archive(settings)
    run_until_signalled(_serve(settings) if settings.workers == 1 else _supervise(settings))


def _run_worker(assignment: Assignment) -> None:
    log_to_stderr(worker=assignment.number)
    run_until_signalled(work(assignment, serving))


def run_until_signalled(main: Coroutine[Any, Any, None]) -> None:
    async def guard() -> None:
        task = asyncio.create_task(main)

        def stop() -> None:
            if not task.cancelling():
                task.cancel()

        for number in (signal.SIGTERM, signal.SIGINT):
            asyncio.get_running_loop().add_signal_handler(number, stop)
        with contextlib.suppress(asyncio.CancelledError):
            await task

    try:
        import uvloop
    except ImportError:
        asyncio.run(guard())
    else:
        uvloop.run(guard())


@contextlib.asynccontextmanager
async def redis_for(settings: Settings) -> AsyncIterator[str]:
    """The URL to use: the one that was given, or that of an embedded Redis, which is kept running."""
    if settings.redis_url:
        yield settings.redis_url
        return
    embedded, supervisor = (
        EmbeddedRedis(settings.data_dir, settings.max_memory or default_max_memory()),
        Tasks(),
    )
    await embedded.start()
    try:
        log.info("embedded Redis started", extra={"folder": embedded.folder})
        supervisor.every(0.25, embedded.supervise)
        yield embedded.url
    finally:
        await supervisor.close()
        await embedded.stop()


@contextlib.asynccontextmanager
async def serving(settings: Settings, url: str, listeners: Sequence[socket.socket]) -> AsyncIterator[Node]:
    async with running_node(settings, url, listeners) as node:
        node.service.tasks.every(_REBUILD_CHECK_SECONDS, lambda: finish_abandoned_rebuild(node.service))
        _tune_garbage_collection()
        yield node


async def _serve(settings: Settings) -> None:
    listeners = listen(settings.host, settings.port)
    async with redis_for(settings) as url, serving(settings, url, listeners):
        await _greet_and_wait(settings, addresses_of(listeners))


async def _supervise(settings: Settings) -> None:
    port = SharedPort(settings.host, settings.port, settings.workers)
    async with redis_for(settings) as url, Supervisor(settings, url, port, _run_worker).running():
        await _greet_and_wait(settings, port.addresses)


async def _greet_and_wait(settings: Settings, addresses: list[tuple[str, int]]) -> None:
    if sys.stdout:
        print(greeting(settings, addresses, sys.stdout), flush=True)
    await asyncio.Event().wait()


def _tune_garbage_collection() -> None:
    """A full collection stalls every player, so it skips what start-up made, and comes less often."""
    gc.collect()
    gc.freeze()
    gc.set_threshold(20_000, 10, 10)


def _allow_many_sockets() -> None:
    _, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    with contextlib.suppress(ValueError, OSError):
        resource.setrlimit(resource.RLIMIT_NOFILE, (65536 if hard == resource.RLIM_INFINITY else hard, hard))
