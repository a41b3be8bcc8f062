import asyncio
import socket

import psutil
from aiohttp import WSCloseCode

from tests.support.games import OPENING
from tests.support.nodes import Remote
from tests.support.servers import ServerProcess
from tests.support.waiting import eventually

DROPPED, WATCHES = '{reason="slow"}', '{result="ok",type="watch"}'
UPGRADE = (
    b"GET /v1/ws HTTP/1.1\r\nHost: localhost\r\nUpgrade: websocket\r\nConnection: Upgrade\r\n"
    b"Sec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\nSec-WebSocket-Version: 13\r\n\r\n"
)


def stalled_peer(port, says):
    """Says something, and never reads."""
    peer = socket.socket()
    peer.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 1024)
    peer.setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, 1 << 20)
    peer.connect(("127.0.0.1", port))
    peer.sendall(says)
    return peer


async def metric(remote, labels):
    return int(float((await remote.get("/metrics")).partition(labels)[2].split()[0]))


def text_frame(text):
    return bytes([0x81, 0x80 | len(text), 0, 0, 0, 0]) + text.encode()


async def test_sigterm_ends_it_despite_stalled_peers_and_a_frozen_redis(tmp_path):
    with ServerProcess(tmp_path / "data", "--no-rate-limit") as server:
        async with Remote(server.url) as remote:
            player, spectator = await remote.player(), await remote.connect()
            game = (await player.new())["id"]
            await spectator.ok("watch", game=game)
            await player.play(game, *[OPENING[0], "undo"] * 25)
            watch = text_frame(f'{{"type": "watch", "id": 1, "game": "{game}", "after": 0}}')
            # The first peer shows how many replies the kernel and the server hold. The second asks for half
            # a MiB less, so that it is not dropped, and the server is left with data that it cannot send.
            with stalled_peer(server.port, UPGRADE + watch * 2000):
                await eventually(lambda: metric(remote, DROPPED))
            answered = await metric(remote, WATCHES)
            with (
                stalled_peer(server.port, UPGRADE + watch * (answered - 100)),
                stalled_peer(server.port, b"GET /v1/games HTTP/1.1\r\nHo"),
            ):

                async def all_answered():
                    return (
                        await metric(remote, WATCHES) == 2 * answered - 100
                        or await metric(remote, DROPPED) > 1
                    )

                await eventually(all_answered)
                children = psutil.Process(server.process.pid).children(recursive=True)
                (redis,) = (child for child in children if child.name().endswith("-server"))
                redis.suspend()
                unanswered = await player.send("resign", game=game, seq=player.seq[game])

                assert await asyncio.to_thread(server.stop) == 0
            await asyncio.gather(player.reader, spectator.reader, unanswered, return_exceptions=True)
            assert player.socket.close_code == spectator.socket.close_code == WSCloseCode.GOING_AWAY
    assert not redis.is_running()
    assert "traceback" not in server.log.read_text().lower()
