"""Records a release's fixtures: `python -m tests.compatibility.record tests/compatibility/v3`.

Released fixtures are never made again. For a new format or new requests, record into a new folder.
"""

import asyncio
import json
import logging
import shutil
import sys
import tempfile
from contextlib import asynccontextmanager
from pathlib import Path

from napoleon.admin.archive import archive
from napoleon.admin.backup import back_up
from tests.support.compatibility.club import MOMENT, found_club, read_routes
from tests.support.compatibility.conversations import CONVERSATIONS
from tests.support.compatibility.recorder import Recorder
from tests.support.compatibility.snapshot import save_store
from tests.support.nodes import LocalNode, MovableClock
from tests.support.redis_servers import RedisServer


@asynccontextmanager
async def empty_node(redis, **settings):
    redis.flush()
    clock = MovableClock()
    clock.set(MOMENT)
    node = await LocalNode(redis.url, clock, **settings).start()
    try:
        yield node
    finally:
        await node.stop()


async def record_club(folder, redis):
    """Its latest games and race are in Redis, and the rest in the archive."""
    file = redis.folder / "club.sqlite"
    async with empty_node(redis, archive_url=f"sqlite:///{file}", holds=True) as node:
        club = await found_club(node)
        assert await archive(node.service, 300)
        club |= await read_routes(node, club)
        club["cursor"] = (await node.get("/v1/results?limit=2"))["cursor"]
        (folder / "club.json").write_text(json.dumps(club, ensure_ascii=False) + "\n", encoding="utf-8")
        await back_up(node.service, folder / "club.backup")
    save_store(redis, folder / "club.redis")
    shutil.copyfile(file, folder / file.name)


async def record(folder, redis):
    folder.mkdir(exist_ok=True)
    for conversation in CONVERSATIONS:
        async with empty_node(redis, holds=conversation.__name__ == "host") as node:
            await conversation(talk := Recorder(node))
        (folder / f"{conversation.__name__}.jsonl").write_text(talk.text(), encoding="utf-8")
    await record_club(folder, redis)


if __name__ == "__main__":
    logging.basicConfig(level=logging.ERROR)
    with tempfile.TemporaryDirectory() as scratch, RedisServer(scratch) as server:
        asyncio.run(record(Path(sys.argv[1]), server))
