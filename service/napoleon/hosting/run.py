"""`napoleon serve` as a process: the port, the embedded Redis, the node, and the signals that stop them."""

import contextlib
import logging
import resource
from collections.abc import AsyncIterator
from importlib import import_module

from napoleon.runtime.tasks import Tasks
from napoleon.server.settings import Settings
from napoleon.store.embedded.server import EmbeddedRedis
from napoleon.store.redis.capacity import default_max_memory

from .defaults import with_default_archive
from .listen import SharedPort, listen
from .logs import log_to_stderr
from .signals import run_until_signalled

log = logging.getLogger(__name__)


def run(settings: Settings) -> None:
    """Serves until SIGTERM or Ctrl-C. Raises `StartupError` if it cannot begin."""
    log_to_stderr()
    _allow_many_sockets()
    settings = with_default_archive(settings)
    run_until_signalled(_serve(settings) if settings.workers == 1 else _supervise(settings))


@contextlib.asynccontextmanager
async def redis_for(settings: Settings) -> AsyncIterator[str]:
    """The URL to use: the one that was given, or that of an embedded Redis, which is kept running."""
    if settings.redis_url:
        yield settings.redis_url
        return
    embedded = EmbeddedRedis(settings.data_dir, settings.max_memory or default_max_memory())
    supervisor = Tasks()
    # Importing the service takes about as long as Redis needs for 100,000 archived games, so they overlap.
    await embedded.start(meanwhile=lambda: import_module("napoleon.hosting.nodes"))
    try:
        log.info("embedded Redis started", extra={"folder": embedded.folder})
        supervisor.every(0.25, embedded.supervise)
        yield embedded.url
    finally:
        await supervisor.close()
        await embedded.stop()


async def _serve(settings: Settings) -> None:
    listeners = listen(settings.host, settings.port)
    async with redis_for(settings) as url:
        from .nodes import serve_alone

        await serve_alone(settings, url, listeners)


async def _supervise(settings: Settings) -> None:
    port = SharedPort(settings.host, settings.port, settings.workers)
    async with redis_for(settings) as url:
        from .nodes import serve_with_workers

        await serve_with_workers(settings, url, port)


def _allow_many_sockets() -> None:
    _, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    with contextlib.suppress(ValueError, OSError):
        resource.setrlimit(resource.RLIMIT_NOFILE, (65536 if hard == resource.RLIM_INFINITY else hard, hard))
