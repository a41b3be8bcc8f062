import asyncio
import random
from itertools import islice

import pytest

from napoleon import client as sdk
from napoleon.client import connect, connection
from napoleon.client.retry import back_off
from napoleon.protocol.limits import REQUEST_BURST
from napoleon.server import limits
from tests.support.clients import collect, end_countdown, in_background
from tests.support.games import KLEINE, OPENING, winning_line
from tests.support.proxy import Proxy
from tests.support.waiting import eventually


@pytest.fixture
async def proxy(node):
    async with Proxy(node.port) as proxy:
        yield proxy


async def across_a_cut(proxy, work, lose="lose_replies"):
    """Runs a request whose frame, or whose reply, is lost with the socket."""
    setattr(proxy, lose, True)
    proxy.lost = 0
    async with in_background(work) as task:
        await eventually(lambda: proxy.lost)
        proxy.cut()
        return await task


@pytest.mark.parametrize("lose", ["lose_requests", "lose_replies"])
async def test_a_draw_across_a_cut_turns_exactly_one_card(node, proxy, lose):
    async with connect(proxy.url) as client:
        game = await across_a_cut(proxy, client.new("napoleons-square", 1), lose)
        (event,) = await across_a_cut(proxy, game.move("stock-waste"), lose)
        assert (event.seq, event.board, len(game.board["stock"])) == (2, game.board, 54)
        assert "stock-waste" in game.legal
        await node.tick()
        assert [(live.id, live.moves) for live in await client.games()] == [(game.id, 1)]


@pytest.mark.parametrize("way", ["guest", "invite", "pair"])
async def test_a_hello_whose_reply_is_lost_admits_once(node, proxy, way, monkeypatch):
    code = (await (await node.player()).ok("pair.new"))["code"]
    options = {"invite": {"invite": await node.service.admission.issue()}, "pair": {"pair": code}}.get(
        way, {}
    )
    receive, lost = connection._receive, []

    async def lose_first(socket):
        message = await receive(socket)
        return message if lost else lost.append(message)

    monkeypatch.setattr(connection, "_receive", lose_first)
    async with connect(proxy.url, **options) as client:
        assert client.token == lost[0]["token"]
        assert len(await client.devices()) == 1 + (way == "pair")


async def test_a_game_with_cuts_throughout_is_seen_whole(node, proxy):
    chance = random.Random(6)
    async with connect(proxy.url) as client, connect(proxy.url, anonymous=True) as spectator:
        game = await client.new(KLEINE, 1)
        watching = asyncio.ensure_future(collect(await spectator.watch(game.id)))
        *moves, last = winning_line()
        for move in moves:
            if chance.random() < 0.15:
                await across_a_cut(proxy, game.move(move), chance.choice(["lose_requests", "lose_replies"]))
            else:
                await game.move(move)
        await across_a_cut(proxy, game.move(last))
        assert game.status == "won"
        assert [event.move for event in await watching] == [*winning_line(), None]
        assert await watching == await collect(game)


async def test_a_silent_socket_is_replaced(proxy):
    async with connect(proxy.url, heartbeat=0.2) as client:
        game = await client.new(KLEINE, 12196)
        proxy.lose_replies = True
        async with in_background(game.move(OPENING[0])) as moving:
            await eventually(lambda: not client.connected)
            proxy.lose_replies = False
            await moving
        assert game.moves == 1


async def test_the_client_moves_on_to_another_node(node, start_node):
    other = await start_node()
    async with Proxy(node.port) as proxy, connect([proxy.url, other.url]) as client:
        game = await client.new(KLEINE, 12196)
        proxy.refusing = True
        await across_a_cut(proxy, game.move(OPENING[0]))
        assert (client.server, game.moves) == (other.url, 1)


async def test_patience_runs_out_and_the_game_still_catches_up(proxy):
    async with connect(proxy.url, patience=1) as client:
        game = await client.new(KLEINE, 12196)
        proxy.refusing = True
        with pytest.raises(sdk.Unavailable):
            await across_a_cut(proxy, game.move(OPENING[0]))
        proxy.refusing = False
        await eventually(lambda: game.moves == 1)


async def test_a_cancelled_move_still_reaches_the_board(proxy):
    async with connect(proxy.url) as client:
        game = await client.new(KLEINE, 12196)
        proxy.delay = 0.1
        with pytest.raises(TimeoutError):
            await asyncio.wait_for(game.move(OPENING[0]), 0.05)
        await eventually(lambda: game.moves == 1)


async def test_unavailable_is_waited_out(start_node, storage):
    async with Proxy(storage.port) as link:
        node = await start_node(f"redis://127.0.0.1:{link.port}")
        async with connect(node.url) as client:
            game, wire = await client.new(KLEINE, 12196), await node.connect()
            link.refusing = True
            link.cut()
            async with in_background(asyncio.gather(game.move(OPENING[0]), client.games())) as waiting:
                await node.get("/v1/games", status=503)
                assert not waiting.done()
                link.refusing = False
                await waiting
            assert (game.seq, client.connected) == (2, True)
            await wire.close()
        await node.stop()


async def test_rate_limits_are_waited_out(start_node, monkeypatch):
    node = await start_node(rate_limits=True)
    refusals, wait_or_raise = [], sdk.connection.wait_or_raise
    monkeypatch.setattr(
        sdk.connection,
        "wait_or_raise",
        lambda error, delays: refusals.append(error) or wait_or_raise(error, delays),
    )
    async with connect(node.url) as client:
        game = await client.new(KLEINE, 12196)
        for _ in range(3 * REQUEST_BURST):
            if len(refusals) >= 3:
                break
            await asyncio.gather(*(client.watch(game.id) for _ in range(20)))
        await game.move(OPENING[0])
    assert {refusal.code for refusal in refusals} == {"rate_limited"}
    assert game.seq == 2


@pytest.fixture
async def full_node(start_node, monkeypatch):
    """A node whose one connection for this address is taken by `occupant`."""
    monkeypatch.setattr(limits, "CONNECTIONS_PER_ADDRESS", 1)
    node = await start_node(rate_limits=True)
    node.occupant = await node.player()
    return node


async def test_a_refused_upgrade_is_waited_out_for_as_long_as_asked(full_node, monkeypatch):
    waits = []
    monkeypatch.setattr(sdk.connection, "with_jitter", lambda seconds: waits.append(seconds) or 0.01)

    async def play():
        async with connect(full_node.url) as client:
            return await (await client.new(KLEINE, 12196)).move(OPENING[0])

    async with in_background(play()) as playing:
        await eventually(lambda: len(waits) > 1 or playing.done())
        await full_node.occupant.close()
        assert [event.seq for event in await playing] == [2]
    assert set(waits) == {5}


async def test_a_refused_upgrade_leads_to_another_node_or_is_named(full_node, node, monkeypatch):
    with pytest.raises(sdk.Unavailable, match="no more connections") as refusal:
        async with connect(full_node.url, patience=1):
            pass
    assert not isinstance(refusal.value, sdk.Unreachable)
    monkeypatch.setattr(sdk.connection, "with_jitter", lambda seconds: 3600)
    async with connect([full_node.url, node.url], patience=30) as client:
        assert client.server == node.url


async def test_a_move_for_an_old_board_is_stale_and_catches_up(node, proxy):
    async with connect(proxy.url) as slow, connect(node.url, token=slow.token) as quick:
        game = await slow.new(KLEINE, 12196)
        same = await quick.watch(game.id)
        proxy.lose_replies = True
        await same.move(OPENING[0])
        with pytest.raises(sdk.Stale):
            await across_a_cut(proxy, game.move(OPENING[1]))
        assert (game.seq, game.board, game.legal) == (2, same.board, same.legal)


def snapshot(storage, game):
    """Returns what puts a game's stream back, as a failover to a lagging replica would."""
    (key,) = (key for key in storage.client.keys(f"*{game.id}*") if storage.client.type(key) == b"stream")
    saved = storage.client.dump(key)
    return lambda: storage.client.restore(key, 0, saved, replace=True)


@pytest.mark.parametrize("played_on", [False, True])
async def test_a_client_ahead_of_the_stream_is_reset(node, start_node, storage, proxy, played_on):
    other = await start_node()
    async with connect([proxy.url, other.url]) as client:
        game = await client.new(KLEINE, 12196)
        fail_over = snapshot(storage, game)
        await game.move(OPENING[0])
        proxy.lose_requests = proxy.lose_replies = proxy.refusing = True
        fail_over()
        if played_on:
            node.clock.advance(1)
            async with connect(other.url, token=client.token) as elsewhere:
                await (await elsewhere.watch(game.id)).move("t1-c1")

        with pytest.raises(sdk.Stale):
            await across_a_cut(proxy, game.move(OPENING[1]), "lose_requests")
        assert (game.home, game.moves) == (4, int(played_on))
        await game.resign()
        assert [event.kind for event in await collect(game)] == ["moved", "reset", "ended"]


async def test_a_reset_is_pushed_to_a_spectator(node, storage):
    async with connect(node.url) as client, connect(node.url, anonymous=True) as spectator:
        game = await client.new(KLEINE, 12196)
        opening, watched = game.board, await spectator.watch(game.id)
        fail_over = snapshot(storage, game)
        await game.move(OPENING[0])
        await eventually(lambda: watched.seq == 2)
        fail_over()
        with pytest.raises(sdk.Stale):
            await game.move(OPENING[1])
        await game.resign()
        _, reset, _ = await collect(watched)
        assert (reset.kind, reset.seq, reset.board) == ("reset", 1, opening)


async def test_a_token_that_stops_working_is_an_error_and_not_an_end(node, start_node, storage, proxy):
    async with connect([proxy.url, (await start_node()).url]) as client:
        game = await client.new(KLEINE)
        storage.flush()
        proxy.refusing = True
        proxy.cut()
        with pytest.raises(sdk.Unauthorized):
            await collect(game)


async def test_a_race_goes_on_across_cuts(node, proxy):
    async with connect(proxy.url) as host, connect(node.url) as guest:
        race = await across_a_cut(proxy, host.new_race(KLEINE))
        entered = await guest.join_race(race.id)
        await across_a_cut(proxy, race.start())
        proxy.lose_replies = True
        await end_countdown(node, entered)
        await entered.game()
        proxy.cut()
        assert (await race.game()).mine


def test_back_off_grows_to_a_ceiling_with_jitter():
    first, second = (list(islice(back_off(), 12)) for _ in range(2))
    assert first[0] <= 0.05 and first[:7] == sorted(first[:7])
    assert all(2.5 <= delay <= 5 for delay in first[7:])
    assert first != second


async def test_a_hint_that_is_cancelled_but_stored_does_not_cost_the_next_move(proxy):
    async with connect(proxy.url) as client:
        game = await client.new(KLEINE, 1)
        async with in_background(game.hint()):
            await eventually(lambda: client._connection._pending)
        await game.move(winning_line()[0])
        assert (game.moves, game.seq) == (1, 2 + game.hinted)
