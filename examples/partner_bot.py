"""Sits at a shared table, and answers each move of the others with one that keeps the game winnable.

    python examples/partner_bot.py LINK

LINK is the one that "Play together" gives. NAPOLEON_SERVER names the server, if that is not the link's.
"""

import asyncio
import os
import sys
from contextlib import suppress

from napoleon.client import Forbidden, Game, GameOver, NapoleonError, Stale, Table, connect

SHOW_SECONDS = 0.6


async def take_turn(game: Game, table: Table) -> None:
    seen, board = game.seq, game.board
    hint = await game.hint()
    if hint.move is None:
        print("I see no win from here. Take a move back?", flush=True)
        return
    pile, size = hint.move.partition("-")[0], int(hint.move.partition("x")[2] or 1)
    async with table.holding(pile, board[pile][-size], size):
        await asyncio.sleep(SHOW_SECONDS)
        # With `seq`, the move is refused if somebody has changed the board meanwhile.
        await game.move(hint.move, seq=seen)
    print(f"I played {hint.move}.", flush=True)


async def main(link: str) -> None:
    server = os.environ.get("NAPOLEON_SERVER") or link.partition("/table/")[0]
    token, invite = os.environ.get("NAPOLEON_TOKEN"), os.environ.get("NAPOLEON_INVITE")
    async with connect(server, bot=True, token=token, invite=invite) as client:
        game = await client.join_table(link)
        table = await game.watch_table()
        print(f"At the table of {game.player.name}.", flush=True)
        async for event in game:
            if not game.seated:
                break
            # It answers only the latest move, and never an undo: then somebody wants to try again.
            latest = event.moves == game.moves and event.board == game.board
            if event.kind == "moved" and latest and client.player and event.by != client.player.id:
                with suppress(Stale, GameOver, Forbidden):
                    await take_turn(game, table)
        print(f"The game is over: {game.status}." if game.over else "Removed from the table.")


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    try:
        asyncio.run(main(sys.argv[1]))
    except NapoleonError as error:
        sys.exit(error.message)
