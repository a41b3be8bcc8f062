import pytest

from napoleon.features.play.games.spectators import Spectators
from tests.support.games import KLEINE, OPENING
from tests.support.waiting import eventually

pytestmark = pytest.mark.also_on_cluster


async def test_the_live_list_leaves_out_idle_and_ended_games(node, clock):
    clock.set("2030-01-15T12:00Z")
    idler, player, quitter = players = [await node.player() for _ in range(3)]
    idle, busy, ended = games = [(await each.new())["id"] for each in players]
    for each, game in zip(players, games, strict=True):
        await each.play(game, OPENING[0], "undo")
    await quitter.command("resign", ended)

    async def live():
        return {game["id"]: game for game in (await node.get("/v1/games"))["games"]}

    clock.advance(minutes=9.9)
    assert (await live()).keys() == {idle, busy}
    await player.play(busy, *OPENING)
    await node.service.games.commands.live.renew()
    clock.advance(minutes=0.1)
    (listed,) = (await live()).values()
    assert (listed["id"], listed["variant"], listed["player"], listed["home"]) == (
        busy,
        KLEINE,
        player.player,
        7,
    )
    clock.advance(hours=1)
    assert await live() == {}
    await idler.play(idle, OPENING[0])
    assert (await eventually(live)).keys() == {idle}


async def test_spectators_are_counted_over_all_nodes_and_announced_periodically(start_node, monkeypatch):
    share, paused = Spectators.share, True

    async def share_unless_paused(spectators):
        if not paused:
            await share(spectators)

    monkeypatch.setattr(Spectators, "share", share_unless_paused)
    here, there = await start_node(), await start_node()
    player, lobby = await here.player(), await there.connect()
    assert (await lobby.ok("lobby.watch"))["games"] == []
    game = (await player.new())["id"]
    await player.play(game, OPENING[0])

    def counts():
        return [push["count"] for push in player.pushes("watchers")]

    spectators = []
    for number in range(30):
        spectators.append(await (here, there)[number % 2].connect())
        await spectators[-1].ok("watch", game=game)
    assert counts() == []
    paused = False
    await eventually(lambda: counts()[-1:] == [30])
    assert counts() in ([30], [15, 30])
    await eventually(
        lambda: [g["watchers"] for push in lobby.pushes("lobby")[-1:] for g in push["games"]] == [30]
    )
    for spectator in spectators:
        await spectator.close()
    await eventually(lambda: counts()[-1] == 0)
