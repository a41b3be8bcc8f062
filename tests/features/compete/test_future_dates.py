"""Games and races that a node dated in the future lead no list once the time is right again."""

from napoleon.store.views.index import Index
from napoleon.store.views.views import Views
from tests.support.games import KLEINE, OPENING, winning_line


async def play_some(node, player, ghost):
    """A win, a game under way against a ghost, and an open race."""
    won = (await player.new(deal="1"))["id"]
    await player.play(won, *winning_line())
    begun = (await player.ok("new", variant=KLEINE, deal="12196", ghost=ghost))["view"]["id"]
    await player.play(begun, OPENING[0])
    race = (await player.ok("race.new", variant=KLEINE, deal="1"))["race"]["id"]
    await node.tick()
    return won, begun, race


async def listed(node, path, field):
    return [row["id"] for row in (await node.get(path))[field]]


async def on_tv(node):
    return (await (await node.connect()).ok("tv.watch"))["game"]


async def test_the_present_comes_first(start_node, clock):
    node = await start_node()
    player, rival = await node.player(), await node.player()
    ghost = (await rival.new(deal="12196"))["id"]
    await rival.play(ghost, OPENING[0])
    await rival.command("resign", ghost)
    clock.advance(minutes=20)
    future = await play_some(node, player, ghost)
    cursor = (await node.get("/v1/results"))["cursor"]
    clock.advance(minutes=-20)
    won, begun, race = await play_some(node, player, ghost)

    profile = f"/v1/players/{player.player['id']}"
    assert await listed(node, "/v1/games", "games") == [begun]
    assert await listed(node, "/v1/races", "races") == [race, future[2]]
    assert await listed(node, profile, "history") == [won, future[0]]
    assert await listed(node, profile, "resumable") == [begun, future[1]]
    assert await listed(node, f"/v1/results?after={cursor}", "results") == [won]
    challenges = (await node.get(f"/v1/games/{ghost}/challengers"))["challenges"]
    assert [each["challenger"]["game"]["id"] for each in challenges] == [begun, future[1]]
    assert await on_tv(node) == begun

    await player.command("resign", begun)
    await node.tick()
    assert await on_tv(await start_node()) == won

    # One that is really being played is listed by the node's time, and leaves when it falls idle.
    for move in OPENING[1:3]:
        await player.play(future[1], move)
        clock.advance(31)
    await node.service.games.commands.live.renew()
    assert await listed(node, "/v1/games", "games") == [future[1]]
    clock.advance(minutes=11)
    assert await listed(node, "/v1/games", "games") == []


async def test_pages_hold_each_member_once_with_the_future_last(node):
    index = Index(Views(node.service.database, "@test"), "test", "times")
    await index.add({"a": 1, "b": 2, "c": 3, "y": 10**6, "z": 10**7})
    for offset in range(7):
        assert await index.newest(offset, 2, now=3) == list("cbazy")[offset:][:2]
