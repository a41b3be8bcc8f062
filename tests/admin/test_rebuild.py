"""Projections fail alone, and are rebuilt without anyone noticing."""

import asyncio
import logging
import re

import pytest

from napoleon.admin.backup_file import reading
from napoleon.admin.rebuild import (
    Rebuild,
    rebuild,
    rebuild_outdated,
    sole_rebuilder,
    state_of,
    withdraw_views,
)
from napoleon.admin.restore import restore
from napoleon.admin.work import AdminError, unseen
from napoleon.store.redis.keys import generation_of
from tests.support.admin import Interrupted, interrupt_at
from tests.support.compatibility.club import DAY
from tests.support.compatibility.fixture import BACKUP, CLUB, require_club
from tests.support.games import KLEINE, plant_daily
from tests.support.streams import stored_view
from tests.support.waiting import eventually

ADA = f"player:{CLUB['players']['Ada']}"


async def states(node):
    entries = await node.service.store.catalog.read()
    return {state_of(projection, entries) for projection in node.service.delivery.projections.values()}


async def until_ready(node):
    async with asyncio.timeout(60):
        while await states(node) != {"ready"}:
            await rebuild_outdated(node.service)
            await asyncio.sleep(0.02)


async def fail(views, state):
    raise RuntimeError("a fault in a projection")


async def test_a_projection_that_fails_stops_no_other_and_catches_up_later(node, clock, caplog, monkeypatch):
    host, rival = await node.player(), await node.player()
    race = (await host.ok("race.new", variant=KLEINE, deal="1"))["race"]["id"]
    await rival.ok("race.join", race=race)
    await host.ok("race.start", race=race)
    clock.advance(5)
    await node.tick()
    monkeypatch.setattr(node.service.delivery.projections["histories"], "project", fail)
    monkeypatch.setattr(node.service.delivery._parked, "_seconds", 0)
    for player, entrant in zip((host, rival), (await node.get(f"/v1/races/{race}"))["entrants"], strict=True):
        await player.ok("resign", game=entrant["game"], seq=1)
    await node.service.delivery.drained()

    assert (await node.get(f"/v1/races/{race}"))["status"] == "finished"
    assert len((await node.get("/v1/results"))["results"]) == 2
    metrics = await node.get("/metrics")
    assert re.findall(r'projection_errors_total\{name="(.*)"\} [1-9]', metrics) == ["histories"]
    assert 'napoleon_projection_lag_seconds_count{name="results"} 0.0' not in metrics
    assert "in histories, for game:" in caplog.text

    monkeypatch.undo()
    await node.tick()
    assert len((await node.get(f"/v1/players/{host.player['id']}"))["history"]) == 1
    caplog.clear()


@pytest.mark.also_on_cluster
async def test_a_rebuild_drops_what_is_false_and_brings_back_what_is_missing(club, storage):
    ranks = stored_view(storage, f"daily:{KLEINE}:{DAY}:people", "ranks")
    storage.client_for(ranks).zadd(ranks, {"a:b:won": 1})
    storage.client_for(order := stored_view(storage, ADA, "order")).set(order, "of another type")
    await rebuild(club.service)
    await require_club(club)
    assert not storage.client_for(ranks).exists(ranks) and await states(club) == {"ready"}


async def test_timers_survive_a_rebuild(club, clock):
    await rebuild(club.service)
    clock.advance(hours=25)
    await club.tick()
    assert (await club.get(f"/v1/races/{CLUB['races']['open']}"))["abandoned"]


@pytest.mark.also_on_cluster
async def test_under_play_and_through_a_crash_no_answer_is_less_complete_than_before(node, start_node):
    await plant_daily(node)
    admin, regular, ended, rebuilt = await start_node(), await node.player(), 0, asyncio.Event()

    async def play_and_read():
        nonlocal ended
        while not rebuilt.is_set():
            wire = await node.player()
            await wire.command("resign", (await wire.ok("daily", variant=KLEINE))["view"]["id"])
            await regular.command("resign", (await regular.new())["id"])
            await node.service.delivery.drained()
            ended += 1
            for each in (node, admin):
                assert (await each.get(f"/v1/daily/{KLEINE}/today?limit=1"))["total"] == ended
                assert (await each.get("/v1/seasons/week?limit=1"))["total"] == ended
                assert (await each.get("/v1/export?limit=1"))["total"] == 2 * ended
                assert (
                    len([_ async for _ in each.service.histories(regular.player["id"]).game_ids()]) == ended
                )

    async def crash_and_rebuild():
        try:
            await eventually(lambda: ended > 3)
            with pytest.raises(Interrupted):
                await rebuild(admin.service, interrupt_at("Projecting"))
            await until_ready(admin)
            await rebuild(admin.service, names=["standings"])
        finally:
            rebuilt.set()

    await asyncio.gather(play_and_read(), crash_and_rebuild())
    assert len((await node.get("/v1/me/export", regular))["games.json"]) == ended


async def test_a_new_version_is_built_by_itself_once_no_older_node_is_left(club, start_node, storage):
    before, newer = stored_view(storage, ADA, "games"), await start_node()
    others = {key for key in storage.client.keys("*:view:*") if generation_of(before) not in key.decode()}
    newer.service.delivery.projections["histories"].version += 1
    await until_ready(newer)
    await rebuild_outdated(club.service)
    assert await states(newer) != {"ready"}, "the older node may have written its own way"
    await club.stop()
    await until_ready(newer)
    await require_club(newer)
    await eventually(lambda: not storage.client.exists(before))
    assert others <= set(storage.client.keys("*:view:*"))


async def test_a_rebuild_that_fails_or_has_no_room_keeps_the_old_views(club, storage, monkeypatch, caplog):
    caplog.set_level(logging.CRITICAL)
    before = set(storage.client.keys("*:view:*"))
    async with sole_rebuilder(club.service):
        monkeypatch.setattr(club.service.delivery.projections["standings"], "project", fail)
    with pytest.raises(AdminError, match="keep their old views") as failure:
        await rebuild(club.service, names=["standings"])
    assert "a fault in a projection" in failure.value.particulars[0]
    await require_club(club)

    monkeypatch.undo()
    monkeypatch.setattr("napoleon.admin.rebuild._MOST_MEMORY", -1)
    with pytest.raises(AdminError, match="no room"):
        await rebuild(club.service)
    await require_club(club)
    assert set(storage.client.keys("*:view:*")) == before


async def test_a_first_build_that_fails_is_made_again_until_it_is_whole(club, monkeypatch):
    projections = club.service.delivery.projections
    async with sole_rebuilder(club.service):
        await withdraw_views(club.service)
        monkeypatch.setattr(projections["standings"], "project", fail)
        await Rebuild(club.service, projections, unseen).run()
        assert await states(club) == {"ready", "outdated"}
        monkeypatch.undo()
    await until_ready(club)
    await require_club(club)


async def test_what_a_restore_has_not_projected_yet_is_unavailable_not_empty(clock, start_node, monkeypatch):
    monkeypatch.setattr("napoleon.hosting.wiring.CHECK_SECONDS", 600)
    clock.set(CLUB["now"])
    node = await start_node()
    with reading(BACKUP) as backup, pytest.raises(Interrupted):
        await restore(node.service, backup, interrupt_at("Projecting"))
    ada = await node.player(token=CLUB["tokens"]["Ada"])
    for path in ("/v1/me/export", "/v1/export", f"/v1/daily/{KLEINE}/{DAY}", "/v1/seasons/2026-03"):
        assert (await node.get(path, ada, 503))["code"] == "unavailable"
    await until_ready(node)
    await require_club(node)


async def test_a_full_rebuild_deletes_the_views_of_a_projection_that_is_gone(club, start_node, storage):
    retired, newer = stored_view(storage, ADA, "games"), await start_node()
    await club.stop()
    del newer.service.delivery.consumers["histories"]
    await rebuild(newer.service)
    assert not storage.client.exists(retired)
