"""A stream goes back to an earlier state, as after a failover or a restore."""

import pytest

from napoleon.client import connect
from napoleon.store.redis.keys import stream_key
from tests.support.games import KLEINE, OPENING, plant_daily
from tests.support.proxy import Proxy
from tests.support.streams import snapshot
from tests.support.waiting import eventually

pytestmark = pytest.mark.also_on_cluster


@pytest.fixture(autouse=True)
def quick_sweep(monkeypatch):
    monkeypatch.setattr("napoleon.store.log.subscriptions._SWEEP_SECONDS", 0.1)


async def test_watchers_on_every_node_are_reset_and_follow_the_new_history(start_node, storage):
    player, spectator = await (await start_node()).player(), await (await start_node()).connect()
    game = (await player.new())["id"]
    await player.play(game, OPENING[0])
    kept = (await spectator.ok("watch", game=game))["view"]
    go_back = snapshot(storage, game)
    await player.play(game, *OPENING[1:])
    await eventually(lambda: spectator.seq[game] == 4)

    go_back()
    assert await player.error("undo", game=game, seq=4) == "stale"
    await eventually(lambda: spectator.pushes("reset"))
    for wire in (player, spectator):
        (view,) = (push["view"] for push in wire.pushes("reset"))
        assert (view["seq"], view["at"], view["piles"]) == (2, kept["at"], kept["piles"])
        assert (view["legal"] is None) == (wire is spectator)
    await player.play(game, "undo")
    await eventually(lambda: spectator.seq[game] == 3)
    assert [(e["seq"], e["kind"]) for e in spectator.pushed_events(game)][2:] == [(3, "undone")]


async def test_another_history_of_the_same_length_fools_no_cache_and_no_resume(start_node, storage, clock):
    one, other = await start_node(), await start_node()
    player = await one.player()
    game = (await player.new())["id"]
    await player.play(game, OPENING[0])
    go_back = snapshot(storage, game)
    (lost,) = (await player.play(game, OPENING[1]))["events"]
    await player.ok("unwatch", game=game)

    go_back()
    clock.advance(1)
    await (await other.player(token=player.token)).ok("undo", game=game, seq=2)
    # The first node still holds the lost history, in which there is a move to take back.
    assert await player.error("undo", game=game, seq=3) == "illegal_move"
    for after in (3, 4):
        view = (await player.ok("watch", game=game, after=after, after_at=lost["at"]))["view"]
        assert (view["seq"], view["moves"]) == (3, 1)


async def test_a_game_that_vanishes_and_is_dealt_again_resets_its_watchers(start_node, storage, clock):
    one, other = await start_node(), await start_node()
    await plant_daily(one)
    player, spectators = await one.player(), [await one.connect(), await other.connect()]
    game = (await player.ok("daily", variant=KLEINE))["view"]["id"]
    await player.play(game, *OPENING)
    for spectator in spectators:
        await spectator.ok("watch", game=game)

    storage.client_for(key := stream_key(f"game:{game}")).delete(key)
    assert await player.error("undo", game=game, seq=4) == "not_found"
    await other.get(f"/v1/games/{game}", status=404)
    clock.advance(1)
    await player.ok("daily", variant=KLEINE)
    await player.play(game, OPENING[0])
    await eventually(lambda: all(spectator.seq[game] == 2 for spectator in spectators))
    for spectator in spectators:
        assert [push["view"]["veiled"] for push in spectator.pushes("reset")] == [True]


async def test_sdk_clients_that_are_ahead_recover_whether_connected_or_not(start_node, storage):
    one, other = await start_node(), await start_node()
    async with (
        Proxy(other.port) as proxy,
        connect(one.url) as player,
        connect(proxy.url, anonymous=True) as spectator,
    ):
        game = await player.new(KLEINE, 12196)
        await game.move(OPENING[0])
        watched, go_back = await spectator.watch(game.id), snapshot(storage, game.id)
        await game.move(OPENING[1])
        await game.move(OPENING[2])
        await eventually(lambda: watched.seq == 4)
        proxy.refusing = True
        proxy.cut()

        go_back()
        await eventually(lambda: game.seq == 2)
        await game.undo()
        proxy.refusing = False
        await eventually(lambda: watched.seq == 3)
        assert watched.board == game.board
        await game.resign()
        assert [event.kind async for event in watched] == ["moved", "moved", "reset", "ended"]
