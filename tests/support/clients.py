"""Shared by the tests of the SDK, the terminal and the commands."""

import asyncio
from contextlib import asynccontextmanager, suppress

from tests.support.games import KLEINE


async def collect(iterable):
    return [item async for item in iterable]


async def end_countdown(node, race):
    await race.until(lambda state: state.status != "open")
    node.clock.advance(5)
    await node.tick()


@asynccontextmanager
async def in_background(work):
    task = asyncio.ensure_future(work)
    try:
        yield task
    finally:
        task.cancel()
        with suppress(asyncio.CancelledError):
            await task


async def start_program(*command, env, **options):
    pipe = asyncio.subprocess.PIPE
    return await asyncio.create_subprocess_exec(
        *map(str, command), **{"stdin": pipe, "stdout": pipe, "stderr": pipe, "env": env, **options}
    )


async def finish(process, stdin=b""):
    """The exit status, output and errors of a program. It does not outlive the call."""
    try:
        out, err = await asyncio.wait_for(process.communicate(stdin), 90)
    finally:
        if process.returncode is None:
            process.kill()
            await process.wait()
    return process.returncode, out.decode(), err.decode()


async def enter(client, moves):
    game = await client.daily(KLEINE)
    for move in moves:
        await game.move(move)
    await game.resign()
