"""The system's clock is stepped. `clock` moves a node's own time, as a restart on another time would."""

from time import time_ns

import pytest

from napoleon.runtime.clock import HOUR, MINUTE
from napoleon.runtime.steps import HOLD_MS, WatchedClock
from tests.support.games import KLEINE, OPENING, plant_daily, winning_line

DAY = f"/v1/daily/{KLEINE}/2030-01-15"


@pytest.fixture
def step(monkeypatch):
    """Sets the system's clock this far from the true time, and has a node notice."""

    async def step(node, ms):
        monkeypatch.setattr("time.time_ns", lambda: time_ns() + ms * 1_000_000)
        await node.service.clock.check()
        await node.tick()

    return step


async def running_race(node, clock, seconds):
    host, rival = await node.player(), await node.player()
    race = (await host.ok("race.new", variant=KLEINE, deal="12196", seconds=seconds))["race"]["id"]
    await rival.ok("race.join", race=race)
    await host.ok("race.start", race=race)
    clock.advance(5)
    await node.tick()
    entrants = (await node.get(f"/v1/races/{race}"))["entrants"]
    return host, race, next(each["game"] for each in entrants if each["player"]["id"] == host.player["id"])


async def test_only_a_step_that_lasts_is_followed_and_past_times_are_placed(clock):
    clock.set(start := 1000 * HOUR)
    steps = 0
    watched = WatchedClock(clock, lambda: steps)
    for steps, before in ((HOUR, 0), (-2 * HOUR, HOUR)):
        for offset in (before, before, steps):
            await watched.check()
            assert (watched(), watched.offset) == (clock() + offset, offset)
            clock.advance(HOLD_MS / 2000)
    times = start + MINUTE, start + 2 * HOUR, watched() - 1, start - 9 * HOUR
    assert [watched.offset_at(at) for at in times] == [0, HOUR, -2 * HOUR, -2 * HOUR]

    steps += 100  # Drift, which is made up gradually.
    for _ in range(100):
        await watched.check()
    assert (watched() - clock(), watched.offset) == (90 - 2 * HOUR, -2 * HOUR)


@pytest.mark.parametrize("ms", [20 * MINUTE, 14 * HOUR, -HOUR])
async def test_a_step_that_is_undone_costs_nobody_anything(node, clock, step, ms, caplog):
    await plant_daily(node, number=1, line=(line := winning_line()))
    player = await node.player()
    game = (await player.ok("daily", variant=KLEINE))["view"]["id"]
    racer, race, raced = await running_race(node, clock, seconds=600)
    coming = (await racer.ok("race.new", variant=KLEINE, deal="1", starts_at=clock() + 10 * MINUTE))["race"]

    await step(node, ms)
    for move in line:
        await player.play(game, move)
    assert not (await node.get(DAY))["closed"]
    await step(node, 0)

    assert 5000 <= (await node.get(DAY))["standings"][0]["ms"] < MINUTE
    profile = await node.get(f"/v1/players/{player.player['id']}")
    assert 5000 <= profile["statistics"][KLEINE]["best_ms"] < MINUTE
    await racer.ok("watch", game=raced)
    assert abs(clock() - (await racer.play(raced, OPENING[0]))["events"][0]["at"]) < MINUTE
    assert (await node.get(f"/v1/races/{race}"))["status"] == "running"
    assert (await node.get(f"/v1/races/{coming['id']}"))["status"] == "open"
    assert "the clock was stepped" in caplog.text


@pytest.mark.parametrize("ms", [2 * HOUR, -2 * HOUR])
async def test_a_game_keeps_its_own_time_when_a_step_is_followed(start_node, clock, step, ms):
    nodes = [await start_node(), await start_node()]
    await plant_daily(nodes[0])
    player = await nodes[0].player()
    view = (await player.ok("daily", variant=KLEINE))["view"]
    for seconds in (0, HOLD_MS / 1000):
        clock.advance(seconds)
        for node in nodes:
            await step(node, ms)
    for node, move in zip(nodes, OPENING, strict=False):
        assert abs(node.service.clock() - clock() - ms) < 1000
        clock.advance(minutes=1)
        player = await node.player(token=player.token)
        await player.ok("watch", game=view["id"])
        assert abs((await player.play(view["id"], move))["events"][0]["at"] - clock()) < MINUTE / 2


async def test_a_day_that_was_shown_stays_closed(start_node, clock):
    node = await start_node()
    await plant_daily(node, number=1, line=winning_line())
    player, latecomer = await node.player(), await node.player()
    game = (await player.ok("daily", variant=KLEINE))["view"]["id"]
    clock.advance(hours=14)
    assert (await node.get(DAY))["line"] == list(winning_line())
    clock.advance(hours=-14)
    await node.tick()

    for asked in (node, await start_node()):
        day = await asked.get(DAY)
        assert day["closed"] and [row["status"] for row in day["standings"]] == ["expired"]
        assert (await asked.get(f"/v1/games/{game}"))["deal"] == "1"
    await player.ok("watch", game=game)
    assert await player.error("move", game=game, seq=player.seq[game], move=winning_line()[0]) == "game_over"
    assert await latecomer.error("daily", variant=KLEINE) == "forbidden"


async def test_a_race_whose_deal_was_shown_has_finished(node, clock):
    _, race, game = await running_race(node, clock, seconds=60)
    clock.advance(minutes=2)
    assert (await node.get(f"/v1/games/{game}"))["deal"] == "12196"
    clock.advance(minutes=-2)
    shown = await node.get(f"/v1/races/{race}")
    assert (shown["status"], {entry["status"] for entry in shown["entrants"]}) == ("finished", {"expired"})


async def test_a_game_dated_in_the_future_goes_on_from_its_last_event(node, clock):
    await plant_daily(node)
    player = await node.player()
    view = (await player.ok("daily", variant=KLEINE))["view"]
    clock.advance(hours=-1)
    await player.play(view["id"], OPENING[0])
    clock.advance(1.5)
    assert 1500 <= (await player.play(view["id"], OPENING[1]))["events"][0]["at"] - view["started_at"] < HOUR
    fresh = await player.new()
    assert (await player.play(fresh["id"], OPENING[0]))["events"][0]["at"] <= clock()


async def test_a_race_that_a_step_began_early_admits_no_latecomer_before_its_time(node, clock):
    host, latecomer = await node.player(), await node.player()
    race = (await host.ok("race.new", variant=KLEINE, deal="12196", starts_at=clock() + HOUR))["race"]["id"]
    for minutes in (61, -61):
        clock.advance(minutes=minutes)
        await node.tick()
    assert await latecomer.error("race.join", race=race) == "forbidden"
    assert (await host.ok("race.join", race=race))["race"]["status"] == "running"
    clock.advance(hours=1)
    assert (await latecomer.ok("race.join", race=race))["race"]["latecomers"] == [latecomer.player["id"]]
