"""One of the node processes of `--workers N`. It ends when its parent does, even after `kill -9`."""

import asyncio
import gc
import logging
import multiprocessing
import os
import socket
from collections.abc import AsyncIterator, Sequence
from contextlib import AsyncExitStack, asynccontextmanager, suppress
from dataclasses import dataclass, replace
from multiprocessing.connection import Connection

from napoleon.runtime.errors import StartupError
from napoleon.server.node import Node
from napoleon.server.settings import Settings

from .logs import log_to_stderr
from .signals import run_until_signalled
from .wiring import running_node
from .worker_metrics import WorkerMetrics

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Assignment:
    number: int
    settings: Settings
    listeners: list[socket.socket]
    metrics: WorkerMetrics
    report: "Connection[str | None, None]"
    """Takes one message: None once the worker serves, or the reason why it cannot."""


@asynccontextmanager
async def serving(settings: Settings, url: str, listeners: Sequence[socket.socket]) -> AsyncIterator[Node]:
    async with running_node(settings, url, listeners) as node:
        # A full collection stalls every player, so it skips what start-up made, and comes less often.
        gc.collect()
        gc.freeze()
        gc.set_threshold(20_000, 10, 10)
        yield node


def run_worker(assignment: Assignment) -> None:
    log_to_stderr(worker=assignment.number)
    run_until_signalled(_work(assignment))


async def _work(assignment: Assignment) -> None:
    # Ctrl-C then reaches only the parent, which stops the workers and does not replace them.
    os.setsid()
    number, metrics = assignment.number, assignment.metrics
    settings = replace(assignment.settings, gather_metrics=metrics.gather)
    async with AsyncExitStack() as stack:
        problem = None
        try:
            running = serving(settings, settings.redis_url or "", assignment.listeners)
            await stack.enter_async_context(metrics.serving(number, await stack.enter_async_context(running)))
        except StartupError as error:
            problem = str(error)
        except Exception as error:
            log.exception("a worker failed to start")
            problem = f"worker {number} did not start: {error!r}"
        with assignment.report, suppress(BrokenPipeError):
            assignment.report.send(problem)
        if not problem and (parent := multiprocessing.parent_process()):
            await readable(parent.sentinel)


async def readable(descriptor: int) -> None:
    """Waits until a pipe has data or has been closed. A process's sentinel is closed when it ends."""
    loop, ready = asyncio.get_running_loop(), asyncio.Event()
    loop.add_reader(descriptor, ready.set)
    try:
        await ready.wait()
    finally:
        loop.remove_reader(descriptor)
