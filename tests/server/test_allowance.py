"""What one address may store."""

import pytest

from napoleon.server import limits
from napoleon.server.limits import EVENT_BYTES, REQUEST_BYTES
from tests.support.games import KLEINE, OPENING


async def test_an_address_that_has_stored_too_much_can_only_read(start_node, monkeypatch):
    monkeypatch.setitem(limits.PER_ADDRESS, "bytes", (3, 3 * REQUEST_BYTES + 10 * EVENT_BYTES - 50))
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
    for request in ("move", "rename", "new", "race.new", "hello"):
        reply = await greedy.ask(request, game=game, seq=11, move=OPENING[0], name="Other", variant=KLEINE)
        assert reply["code"] == "rate_limited" and 0 < reply["retry_after"] < 3600, reply

    elsewhere = await player("192.0.2.2", token=greedy.token)
    await elsewhere.ok("move", game=game, seq=11, move=OPENING[0])
    [session] = (each for each in node.node.sessions if each.address == "192.0.2.2")
    before = session.allowance.left
    await elsewhere.new(moves=list(OPENING))
    assert before - session.allowance.left == pytest.approx(REQUEST_BYTES + 3 * EVENT_BYTES, abs=50)


def test_a_bucket_refills_at_its_rate_and_no_further(monkeypatch):
    now = 0
    monkeypatch.setattr(limits.time, "monotonic", lambda: now)
    bucket = limits.Bucket(2, 100)
    bucket.take("empty", 100)
    now = 25
    assert bucket.refill() == 50
    now = 500
    assert bucket.refill() == 100
