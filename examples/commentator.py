"""Comments on a game as it is played.

    python examples/commentator.py [GAME]

Without a game's id it waits for a live game. NAPOLEON_SERVER names the server.
"""

import asyncio
import sys

from napoleon.client import Client, Event, NapoleonError, connect
from napoleon.rules import legal_moves


def remark(event: Event, best: int) -> str:
    if event.kind == "ended":
        return f"It is over: {event.outcome}, with {event.home} cards home."
    if event.kind == "undone":
        return "Second thoughts: that move is taken back."
    if event.kind == "hinted":
        return "A word with the solver."
    if event.kind != "moved":
        return f"{event.home} cards are home."
    if event.board is None:
        return f"A move behind the veil; {event.home} home."
    cards = " ".join(event.cards)
    if event.home > best:
        return f"{cards} goes home! That makes {event.home}."
    return f"{cards} goes {event.move}, which leaves {len(legal_moves(event.board.position()))} moves."


async def first_live_game(client: Client) -> str:
    return await anext(lobby.games[0].id async for lobby in await client.watch_lobby() if lobby.games)


async def main(game_id: str | None = None) -> None:
    async with connect(anonymous=True) as client:
        game = await client.watch(game_id or await first_live_game(client))
        print(f"{game.player.name!r} plays {game.variant}.", flush=True)
        best = 0
        async for event in game.events(from_start=True):
            print(remark(event, best), flush=True)
            best = max(best, event.home)


if __name__ == "__main__":
    try:
        asyncio.run(main(*sys.argv[1:2]))
    except NapoleonError as error:
        sys.exit(error.message)
