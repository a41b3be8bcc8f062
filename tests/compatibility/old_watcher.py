"""Run by `test_old_client.py` on the SDK of the last release: `old_watcher.py SERVER GAME`."""

import asyncio
import json
import sys

import napoleon.client
from napoleon.client import connect


async def main(server, game_id):
    async with connect(server, anonymous=True) as client:
        game = await client.watch(game_id)
        print(napoleon.client.__file__, flush=True)
        live = [event async for event in game.events(from_start=True)]
        replayed = (await client.replay(game_id)).events
    seen = {
        "live": [[event.seq, str(event.board)] for event in live],
        "replayed": [[event.seq, str(event.board)] for event in replayed],
        "status": game.status,
    }
    print(json.dumps(seen))


if __name__ == "__main__":
    asyncio.run(main(*sys.argv[1:]))
