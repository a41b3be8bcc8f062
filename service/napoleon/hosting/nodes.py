"""Serves on a Redis that is running: one node in this process, or workers under a supervisor."""

import asyncio
import socket
import sys
from collections.abc import Sequence

from napoleon.server.settings import Settings

from .greeting import greeting
from .listen import SharedPort, addresses_of
from .supervisor import Supervisor
from .worker import serving


async def serve_alone(settings: Settings, url: str, listeners: Sequence[socket.socket]) -> None:
    async with serving(settings, url, listeners):
        await _greet_and_wait(settings, addresses_of(listeners))


async def serve_with_workers(settings: Settings, url: str, port: SharedPort) -> None:
    async with Supervisor(settings, url, port).running():
        await _greet_and_wait(settings, port.addresses)


async def _greet_and_wait(settings: Settings, addresses: list[tuple[str, int]]) -> None:
    if sys.stdout:
        print(greeting(settings, addresses, sys.stdout), flush=True)
    await asyncio.Event().wait()
