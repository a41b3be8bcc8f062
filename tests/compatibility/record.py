"""Records a release's fixtures: `python -m tests.compatibility.record tests/compatibility/v2`.

Released fixtures are never made again. For a new format or new requests, record into a new folder.
"""

import asyncio
import json
import sys
import tempfile
from pathlib import Path

from napoleon.admin.backup import back_up
from tests.compatibility.club import MOMENT, found_club, read_routes
from tests.compatibility.conversations import CONVERSATIONS
from tests.compatibility.recorder import Recorder
from tests.support.nodes import LocalNode, MovableClock
from tests.support.redis_servers import RedisServer


async def record(folder, redis):
    folder.mkdir(exist_ok=True)
    for conversation in (*CONVERSATIONS, None):
        redis.flush()
        clock = MovableClock()
        clock.set(MOMENT)
        node = await LocalNode(redis.url, clock).start()
        try:
            if conversation:
                await conversation(talk := Recorder(node))
                (folder / f"{conversation.__name__}.jsonl").write_text(talk.text(), encoding="utf-8")
            else:
                club = await found_club(node)
                club |= await read_routes(node, club)
                text = json.dumps(club, ensure_ascii=False) + "\n"
                (folder / "club.json").write_text(text, encoding="utf-8")
                await back_up(node.service, folder / "club.backup")
        finally:
            await node.stop()


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch, RedisServer(scratch) as server:
        asyncio.run(record(Path(sys.argv[1]), server))
