"""Waiting for something that sends no event. The time limit only ends a test that would hang."""

import asyncio
import inspect
from concurrent.futures import ThreadPoolExecutor


async def eventually(condition, seconds=60):
    """Calls a function, plain or async, until it gives something true, and returns that."""
    async with asyncio.timeout(seconds):
        while True:
            result = condition()
            if inspect.isawaitable(result):
                result = await result
            if result:
                return result
            await asyncio.sleep(0.01)


def blocking(coroutine):
    """Runs a coroutine from plain code, even under a running loop: `blocking(eventually(...))`."""
    with ThreadPoolExecutor(1) as thread:
        return thread.submit(asyncio.run, coroutine).result()
