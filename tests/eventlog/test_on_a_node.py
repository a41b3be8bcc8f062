"""What the kernel, the store and the server promise together, seen through games and races."""

import asyncio

import pytest

from napoleon.admin.rebuild import rebuild
from napoleon.features.play.games.model import GAME
from tests.support.games import KLEINE, OPENING, plant_daily
from tests.support.streams import lose_own_notes
from tests.support.waiting import eventually


def make_too_old_for_games(node, monkeypatch):
    """Like a node of an earlier release, which does not know an event."""

    def refuse(*_):
        raise ValueError("an event of a newer release")

    aggregate = GAME.__class__(kind="game", events=GAME.events, decide=GAME.decide, evolve=refuse)
    monkeypatch.setattr(node.service.games.repository, "aggregate", aggregate)


@pytest.mark.also_on_cluster
async def test_work_that_a_node_cannot_read_waits_for_one_that_can(start_node, clock, monkeypatch):
    writer = await start_node()
    await plant_daily(writer)
    idle, resigning = await writer.player(), await writer.player()
    games = [(await player.ok("daily", variant=KLEINE))["view"] for player in (idle, resigning)]
    await writer.tick()
    lose_own_notes(writer.service)
    monkeypatch.setattr(writer.service.store.outbox, "_occupied", lambda: asyncio.sleep(0, []))
    await resigning.command("resign", games[1]["id"])
    await writer.stop()

    older = await start_node()
    make_too_old_for_games(older, monkeypatch)
    clock.set(games[0]["closes_at"])
    await older.tick()
    assert await older.service.delivery.sweep() == 0, "it does not spin on parked work"
    path = f"/v1/daily/{KLEINE}/{games[0]['date']}"
    assert (await older.get(path))["standings"] == []

    newer = await start_node()
    await newer.tick()
    assert {row["status"] for row in (await newer.get(path))["standings"]} == {"expired", "resigned"}


async def test_a_daily_that_is_being_drawn_holds_up_no_other_request(node, monkeypatch):
    player, drawn = await node.player(), asyncio.Event()

    async def slow_search(*_, **__):
        await drawn.wait()
        return 12196, ()

    monkeypatch.setattr(node.service.games.dealer, "winnable_deal", slow_search)
    daily = await player.send("daily", variant=KLEINE)
    await player.ok("ping")
    await player.play((await player.new())["id"], *OPENING)
    assert not daily.done()
    drawn.set()
    assert (await daily)["view"]["mode"] == "daily"


async def test_a_route_waits_only_for_the_projections_that_it_reads(node, monkeypatch):
    monkeypatch.setattr("napoleon.eventlog.consumer.WAIT_SECONDS", 600)
    slow, projected = await node.player(), asyncio.Event()
    game, histories = (await slow.new())["id"], node.service.delivery.projections["histories"]
    project = histories.project

    async def project_slowly(views, state):
        await projected.wait()
        await project(views, state)

    histories.project = project_slowly
    await slow.play(game, OPENING[0])
    own = asyncio.ensure_future(node.get(f"/v1/players/{slow.player['id']}"))
    for path in ("/v1/games", f"/v1/games/{game}", "/v1/races", "/v1/daily"):
        await node.get(path)
    assert not own.done()
    projected.set()
    assert [summary["id"] for summary in (await own)["resumable"]] == [game]


async def test_a_rebuild_stores_no_event(node, clock, monkeypatch):
    host, rival = await node.player(), await node.player()
    race = (await host.ok("race.new", variant=KLEINE, deal="1"))["race"]["id"]
    await rival.ok("race.join", race=race)
    await host.ok("race.start", race=race)
    clock.advance(5)
    await node.tick()
    # The race is now due to finish, and no policy has seen to it.
    lose_own_notes(node.service)
    monkeypatch.setattr(node.service.store.outbox, "_occupied", lambda: asyncio.sleep(0, []))
    for player, entrant in zip((host, rival), (await node.get(f"/v1/races/{race}"))["entrants"], strict=True):
        await player.ok("resign", game=entrant["game"], seq=1)

    inventory = node.service.store.inventory
    before = {name: await inventory.entries(name) for name in await inventory.names()}
    await rebuild(node.service)
    assert {name: await inventory.entries(name) for name in await inventory.names()} == before

    monkeypatch.undo()
    await node.tick()
    await eventually(lambda: any(push["race"]["status"] == "finished" for push in host.pushes("race")))
