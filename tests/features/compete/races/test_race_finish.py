"""A host finishes a race that waits only for players who have gone."""

import pytest

from tests.support.games import KLEINE, OPENING
from tests.support.waiting import eventually


async def refused(player, race):
    reply = await player.ask("race.finish", race=race)
    return reply.get("code") == "forbidden" and reply["message"]


@pytest.mark.also_on_cluster
async def test_only_after_two_minutes_without_a_connection_to_any_node(start_node, storage, clock):
    here, there = await start_node(), await start_node()
    clock.set(clock())
    host, rival = await here.player(), await there.player()
    race = (await host.ok("race.new", variant=KLEINE, deal="12196"))["race"]["id"]
    await rival.ok("race.join", race=race)
    assert "not started" in await refused(host, race)
    await host.ok("race.start", race=race)
    clock.advance(5)
    await here.tick()
    game = (await here.get(f"/v1/races/{race}"))["entrants"][0]["game"]
    await host.ok("watch", game=game)
    await host.play(game, OPENING[0])
    await host.command("resign", game)
    assert "only the host" in await refused(rival, race)

    clock.advance(minutes=5)
    await there.service.online.share()
    assert "two minutes" in await refused(host, race)
    await rival.close()
    await eventually(lambda: not there.node.sessions)
    clock.advance(119)
    await there.service.online.share()
    assert "two minutes" in await refused(host, race)

    clock.advance(1)
    finished = (await host.ok("race.finish", race=race))["race"]
    assert (finished["status"], finished["deal"]) == ("finished", "12196")
    assert [(e["status"], e["rank"]) for e in finished["entrants"]] == [("resigned", 1), ("expired", 2)]
    assert (await host.ok("race.finish", race=race))["race"] == finished
