"""The system's clock is stepped. Real time passes too, so times are checked only from below."""

from napoleon.runtime.clock import HOUR, MINUTE
from napoleon.runtime.steps import WatchedClock
from tests.support.games import KLEINE, OPENING, plant_daily, winning_line

DAY = f"/v1/daily/{KLEINE}/2030-01-15"


def steps_logged(caplog):
    return [record.direction for record in caplog.records if record.message == "the clock was stepped"]


def test_steps_are_summed_and_past_times_are_placed(clock):
    clock.set(start := 1000 * HOUR)
    seconds = 0
    watched = WatchedClock(clock, lambda: seconds)
    for step, offset in ((0, 0), (HOUR, HOUR), (-3 * HOUR, -2 * HOUR), (0, -2 * HOUR)):
        seconds += 60
        clock.advance(60 + step / 1000)
        assert (watched(), watched.offset) == (clock(), offset)
    times = start + MINUTE, start + HOUR + 2 * MINUTE, clock() - 1, start - 9 * HOUR
    assert [watched.offset_at(at) for at in times] == [0, HOUR, -2 * HOUR, -2 * HOUR]


async def test_a_day_that_was_shown_stays_closed(start_node, clock, caplog):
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
    assert steps_logged(caplog) == ["forward", "back"]


async def test_a_race_whose_deal_was_shown_has_finished(node, clock):
    host, rival = await node.player(), await node.player()
    race = (await host.ok("race.new", variant=KLEINE, deal="12196", seconds=60))["race"]["id"]
    await rival.ok("race.join", race=race)
    await host.ok("race.start", race=race)
    clock.advance(5)
    await node.tick()
    game = (await node.get(f"/v1/races/{race}"))["entrants"][0]["game"]
    clock.advance(minutes=2)
    assert (await node.get(f"/v1/games/{game}"))["deal"] == "12196"
    clock.advance(minutes=-2)
    shown = await node.get(f"/v1/races/{race}")
    assert (shown["status"], {entry["status"] for entry in shown["entrants"]}) == ("finished", {"expired"})


async def test_a_step_back_shortens_no_game(start_node, clock):
    node, other = await start_node(), await start_node()
    await plant_daily(node)
    players = [await node.player() for _ in range(3)]
    games = [(await player.ok("daily", variant=KLEINE))["view"] for player in players]
    clock.advance(1.5)  # Too little to count as a step.
    node.service.clock(), other.service.clock()
    clock.advance(hours=-1)
    restarted = await start_node()

    async def time_taken(node, player, view):
        player = await node.player(token=player.token)
        await player.ok("watch", game=view["id"])
        await player.play(view["id"], OPENING[0])
        clock.advance(1.5)
        return (await player.play(view["id"], OPENING[1]))["events"][0]["at"] - view["started_at"]

    assert 3000 <= await time_taken(node, players[0], games[0]) < HOUR
    assert 3000 <= await time_taken(other, players[1], games[1]) < HOUR
    assert 1500 <= await time_taken(restarted, players[2], games[2]) < HOUR
    fresh = await players[0].new()
    assert (await players[0].play(fresh["id"], OPENING[0]))["events"][0]["at"] <= clock()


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
