import asyncio
from collections import Counter

import pytest

from napoleon.protocol.limits import REACTION_BURST
from tests.support.games import KLEINE, plant_daily
from tests.support.waiting import eventually


def totals(wire):
    return sum((Counter({push["reaction"]: push["count"]}) for push in wire.pushes("reaction")), Counter())


@pytest.mark.also_on_cluster
async def test_reactions_are_counted_across_nodes_and_not_stored(start_node):
    node, other = await start_node(), await start_node()
    player = await node.player()
    game = (await player.new())["id"]
    spectators = [await node.connect(), await other.connect(binary=False), await other.player()]
    assert await spectators[0].error("react", game=game, reaction="wow") == "forbidden"
    assert await spectators[0].error("react", game="nothing", reaction="wow") == "not_found"
    for spectator in spectators:
        await spectator.ok("watch", game=game)
        assert await spectator.error("react", game=game, reaction="<b>hello</b>") == "bad_request"
    await eventually(lambda: any(push["count"] == 3 for push in player.pushes("watchers")))

    first, second, *_ = (await node.get("/v1/info"))["reactions"]
    began, sent = asyncio.get_running_loop().time(), Counter()
    for spectator, reaction in zip(spectators, (first, first, second), strict=True):
        while (reply := await spectator.ask("react", game=game, reaction=reaction))["type"] == "ok":
            sent[reaction] += 1
        assert reply["code"] == "rate_limited" and reply["retry_after"] > 0
    assert sent[second] >= REACTION_BURST
    await eventually(lambda: all(totals(wire) == sent for wire in (player, *spectators)))
    seconds = asyncio.get_running_loop().time() - began
    for wire in (player, *spectators):
        assert sum(push["reaction"] == first for push in wire.pushes("reaction")) <= 1 + seconds

    assert (await node.get(f"/v1/games/{game}"))["seq"] == 1
    await player.command("resign", game)
    assert await spectators[0].error("react", game=game, reaction=first) == "game_over"


async def test_a_spectator_who_enters_the_contest_is_sent_no_more(node):
    await plant_daily(node)
    player, entrant, fan = [await node.player() for _ in range(3)]
    game = (await player.ok("daily", variant=KLEINE))["view"]["id"]
    for spectator in entrant, fan:
        await spectator.ok("watch", game=game)
    await (await node.player(token=entrant.token)).ok("daily", variant=KLEINE)
    await fan.ok("react", game=game, reaction="ouch")
    await eventually(lambda: fan.pushes("reaction"))
    for contestant in player, entrant:
        await contestant.ok("ping")
        assert not contestant.pushes("reaction")
