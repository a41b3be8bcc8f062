"""Enters today's daily challenge as a bot, and prints its rank in the bots' table.

    python examples/daily_bot.py [VARIANT]

NAPOLEON_SERVER names the server. With NAPOLEON_TOKEN set, the bot is the same player every day.
"""

import asyncio
import heapq
import os
import sys
from itertools import count

from napoleon.client import Game, NapoleonError, connect
from napoleon.rules import Position, legal_moves, play

POSITIONS = 2000
DRAW = "stock-waste"


def way_home(start: Position) -> list[str]:
    """Looks ahead for moves that bring at least one more card home."""
    order = count()
    frontier: list[tuple[int, int, Position, list[str]]] = [(0, next(order), start, [])]
    seen = {start}
    while frontier and len(seen) < POSITIONS:
        _, _, position, line = heapq.heappop(frontier)
        for move in legal_moves(position):
            if move == DRAW or (after := play(position, move)) in seen:
                continue
            if after.home > start.home:
                return [*line, move]
            seen.add(after)
            heapq.heappush(frontier, (len(line) - after.piles.count(b""), next(order), after, [*line, move]))
    return []


async def play_out(game: Game) -> None:
    while not game.over:
        line = way_home(game.board.position()) or [move for move in game.legal if move == DRAW]
        for move in line:
            await game.move(move)
        if not line:
            # An attempt is ranked once it has ended.
            await game.resign()


async def main(variant: str = "der-kleine-napoleon") -> None:
    token, invite = os.environ.get("NAPOLEON_TOKEN"), os.environ.get("NAPOLEON_INVITE")
    async with connect(bot=True, token=token, invite=invite) as client:
        game = await client.daily(variant)
        await play_out(game)
        print(f"{game.player.name}: {game.status}, {game.home} home in {game.moves} moves")
        async for table in await client.watch_standings(variant, game.date):
            if table.you and table.you.rank:
                print(f"Rank {table.you.rank} of {table.total} bots on {table.date}")
                break


if __name__ == "__main__":
    try:
        asyncio.run(main(*sys.argv[1:2]))
    except NapoleonError as error:
        sys.exit(error.message)
