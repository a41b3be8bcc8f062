"""Serves on a Redis that is running: one node in this process, or workers under a supervisor."""

import asyncio
import contextlib
import gc
import socket
import sys
from collections.abc import AsyncIterator, Sequence

from napoleon.server.node import Node
from napoleon.server.settings import Settings

from .greeting import greeting
from .listen import SharedPort, addresses_of
from .logs import log_to_stderr
from .signals import run_until_signalled
from .supervisor import Supervisor
from .wiring import running_node
from .worker import Assignment, work


async def serve_alone(settings: Settings, url: str, listeners: Sequence[socket.socket]) -> None:
    async with serving(settings, url, listeners):
        await _greet_and_wait(settings, addresses_of(listeners))


async def serve_with_workers(settings: Settings, url: str, port: SharedPort) -> None:
    async with Supervisor(settings, url, port, _run_worker).running():
        await _greet_and_wait(settings, port.addresses)


def _run_worker(assignment: Assignment) -> None:
    log_to_stderr(worker=assignment.number)
    run_until_signalled(work(assignment, serving))


@contextlib.asynccontextmanager
async def serving(settings: Settings, url: str, listeners: Sequence[socket.socket]) -> AsyncIterator[Node]:
    async with running_node(settings, url, listeners) as node:
        _tune_garbage_collection()
        yield node


async def _greet_and_wait(settings: Settings, addresses: list[tuple[str, int]]) -> None:
    if sys.stdout:
        print(greeting(settings, addresses, sys.stdout), flush=True)
    await asyncio.Event().wait()


def _tune_garbage_collection() -> None:
    """A full collection stalls every player, so it skips what start-up made, and comes less often."""
    gc.collect()
    gc.freeze()
    gc.set_threshold(20_000, 10, 10)
