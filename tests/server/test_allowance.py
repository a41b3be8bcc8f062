"""What one address may use, and what is left for its players when a neighbour has used it all."""

import asyncio
import time
from types import SimpleNamespace

import pytest

from napoleon.server import limits
from napoleon.server.limits import EVENT_BYTES, REQUEST_BYTES
from tests.support.games import KLEINE, OPENING
from tests.support.waiting import eventually


async def test_an_address_that_has_stored_too_much_can_only_read(start_node, monkeypatch):
    monkeypatch.setitem(limits.PER_ADDRESS, "bytes", (3, 2 * REQUEST_BYTES + 10 * EVENT_BYTES))
    monkeypatch.setitem(limits.PER_PLAYER, "bytes", (3, 0))
    node = await start_node(rate_limits=True, trusted_proxies=("127.0.0.1",))

    async def player(address, **hello):
        return await (await node.connect(headers={"X-Forwarded-For": address})).hello(**hello)

    greedy = await player("192.0.2.1")
    await greedy.ok("rename", name="Greedy")
    game = (await greedy.new())["id"]
    await greedy.play(game, *[OPENING[0], "undo"] * 5)
    await greedy.close()
    await node.service.limits.forget_idle()

    greedy = await player("192.0.2.1", token=greedy.token)
    await greedy.ok("watch", game=game)
    for request in ("move", "rename", "new", "race.new"):
        reply = await greedy.ask(request, game=game, seq=11, move=OPENING[0], name="Other", variant=KLEINE)
        assert reply["code"] == "rate_limited" and 0 < reply["retry_after"] < 3600, reply

    elsewhere = await player("192.0.2.2", token=greedy.token)
    await elsewhere.ok("move", game=game, seq=11, move=OPENING[0])
    [session] = (each for each in node.node.sessions if each.address == "192.0.2.2")
    before = session.allowance.left
    await elsewhere.new(moves=list(OPENING))
    assert before - session.allowance.left == pytest.approx(REQUEST_BYTES + 3 * EVENT_BYTES, abs=50)


async def test_play_goes_on_when_a_neighbours_guests_have_used_up_everything(start_node, monkeypatch):
    for what in ("games", "races", "clubs", "exports", "requests"):
        monkeypatch.setitem(limits.PER_ADDRESS, what, (0.001, 0))
    monkeypatch.setitem(limits.PER_ADDRESS, "bytes", (0.001, 50_000))
    node = await start_node(rate_limits=True)
    for _ in range(3):
        guest = await node.player()
        replies = [await guest.ask("new", variant=KLEINE, deal="12196", moves=OPENING) for _ in range(30)]
        assert replies[-1]["code"] == "rate_limited"
    await node.get("/v1/games", status=429)
    await node.get("/v1/games", SimpleNamespace(token=f"{guest.player['id']}.forged"), status=429)

    await node.get("/v1/info")
    await node.get("/v1/variants")
    player = await node.player()
    await player.play((await player.new())["id"], *[OPENING[0], "undo"] * 65)
    await player.ok("race.new", variant=KLEINE, deal="1")
    await player.ok("club.new", name="Neighbours")
    await node.get("/v1/games", player)

    monkeypatch.setattr(limits, "PLAYERS_PER_ADDRESS", 4)
    assert await (await node.player()).error("new", variant=KLEINE) == "rate_limited"


async def test_a_newcomer_waits_in_line_and_an_invite_need_not(start_node, monkeypatch):
    monkeypatch.setitem(limits.PER_ADDRESS, "players", (0.001, 1))
    node = await start_node(rate_limits=True)
    greedy = await node.player()
    invites = [await node.service.admission.issue() for _ in range(5)]
    await asyncio.gather(*(node.player(invite=invite) for invite in invites))

    bucket = node.service.limits.bucket("127.0.0.1", "players")
    monkeypatch.setattr(limits.Bucket, "refill", lambda self: self.left)
    bucket.left = 0.9999
    assert await greedy.error("hello") == "rate_limited"
    began = time.monotonic()
    await node.player()
    assert time.monotonic() - began >= 0.09
    assert await (await node.connect()).error("hello") == "rate_limited"


async def test_whoever_has_the_most_sockets_gives_way(start_node, monkeypatch):
    monkeypatch.setattr(limits, "CONNECTIONS_PER_ADDRESS", 5)
    node = await start_node(rate_limits=True)
    modest, greedy = await node.player(), await node.player()
    for _ in range(3):
        await node.player(token=greedy.token)
    newcomer = await node.player()
    await eventually(lambda: len(node.node.sessions) == 5)
    assert sum(session.player == greedy.player["id"] for session in node.node.sessions) == 3
    await modest.new()
    await newcomer.new()


def test_a_bucket_refills_at_its_rate_and_no_further(monkeypatch):
    now = 0
    monkeypatch.setattr(limits.time, "monotonic", lambda: now)
    bucket = limits.Bucket(2, 100)
    bucket.take("empty", 100)
    now = 25
    assert bucket.refill() == 50
    now = 500
    assert bucket.refill() == 100
