"""Following a TV channel, for the full screen and line by line."""

import asyncio
from collections.abc import AsyncIterator, Callable, Coroutine
from contextlib import suppress
from typing import Any

from napoleon.client import Client, Event, Feed, Game, NotFound, Showing

from . import lines

NOTHING_ON = "Nothing is on just now. The next game that you may watch will appear here."


async def follow(
    client: Client, channel: Feed[Showing], show: Callable[[Game | None, Showing], Coroutine[Any, Any, None]]
) -> None:
    """Runs `show` for each game in turn, and cancels it when the channel moves on."""

    async def show_one(showing: Showing) -> None:
        with suppress(NotFound):  # Deleted just now, so the channel is about to move on.
            await show(await client.watch(showing.game) if showing.game else None, showing)

    last: Showing | None = None
    current: asyncio.Task[None] | None = None
    try:
        async with asyncio.TaskGroup() as group:
            async for showing in channel:
                # After a reconnection the server names a live game again, which has resumed by itself.
                if last and last.game == showing.game and not (last.replay or showing.replay):
                    continue
                if current:
                    current.cancel()
                last, current = showing, group.create_task(show_one(showing))
    except ExceptionGroup as failures:
        raise failures.exceptions[0] from None


async def events(game: Game, showing: Showing) -> AsyncIterator[Event]:
    """A live game's as they come, or a replay's from the deal on at the channel's pace."""
    if showing.replay:
        for event in await game.history():
            yield event
            await asyncio.sleep((showing.step_ms or 0) / 1000)
        return
    try:
        async for event in game:
            yield event
    finally:
        await game.unwatch()


async def narrate(game: Game | None, showing: Showing) -> None:
    if game is None:
        lines.say(NOTHING_ON)
        return
    lines.say(f"{'replay' if showing.replay else 'live'}: {lines.title(game)}")
    if not (showing.replay or game.veiled):
        lines.say(*str(game.board).splitlines())
    async for event in events(game, showing):
        lines.show_event(event, game.maker(event))
