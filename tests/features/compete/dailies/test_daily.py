import asyncio
from datetime import date, datetime, timedelta
from zoneinfo import ZoneInfo

import pytest

from napoleon.features.play.games.model import Act
from napoleon.rules import VARIANTS, deal, play
from napoleon.rules.game import Play
from napoleon.runtime.calendar import Calendar
from napoleon.runtime.clock import HOUR
from napoleon.runtime.errors import Refusal
from tests.support.games import KLEINE, OPENING, plant_daily, winning_line
from tests.support.streams import lose_own_notes
from tests.support.waiting import eventually

pytestmark = pytest.mark.also_on_cluster
TODAY = f"/v1/daily/{KLEINE}/today"


async def attempt(node, *moves, end=True, **hello):
    player = await node.player(**hello)
    player.game = (await player.ok("daily", variant=KLEINE))["view"]["id"]
    await player.play(player.game, *moves)
    if end:
        await player.command("resign", player.game)
    return player


def ranks(entries):
    return [(entry["rank"], entry["player"]["id"]) for entry in entries]


async def test_all_nodes_give_one_winnable_deal_and_one_attempt(start_node, clock):
    here, there = await start_node(), await start_node()
    first = await here.player()
    twin, rival = await there.player(token=first.token), await there.player()
    replies = await asyncio.gather(*(wire.ok("daily", variant=KLEINE) for wire in (first, twin, rival)))
    views = [reply["view"] for reply in replies]
    assert views[0]["id"] == views[1]["id"] != views[2]["id"]
    assert views[0]["piles"] == views[2]["piles"]
    assert (views[0]["deal"], views[0]["mode"], views[0]["date"]) == (None, "daily", "2030-01-15")
    assert (await first.ok("daily", variant="der-freie-napoleon"))["view"]["piles"] != views[0]["piles"]

    await here.stop()
    restarted = await start_node()
    assert (await (await restarted.player()).ok("daily", variant=KLEINE))["view"]["piles"] == views[0][
        "piles"
    ]
    clock.advance(hours=14)
    day = await restarted.get(f"/v1/daily/{KLEINE}/2030-01-15")
    position = deal(VARIANTS[KLEINE], int(day["deal"]))
    assert position.to_names() == views[0]["piles"]
    for move in day["line"]:
        position = play(position, move)
    assert position.won


async def test_standings_hold_each_attempt_at_its_best_point(node, clock):
    clock.set("2030-01-15T12:00Z")
    await plant_daily(node)
    slow = await attempt(node, end=False)
    clock.advance(5)
    await slow.play(slow.game, *OPENING[:2])
    await slow.command("resign", slow.game)
    wasteful = await attempt(node, "t1-c1", *OPENING[:2])
    tied = [await attempt(node, *OPENING[:2]), await attempt(node, *OPENING[:2], "undo", "undo", "t1-c1")]
    best = await attempt(node, *OPENING)
    unfinished = await attempt(node, *OPENING, end=False)
    bot = await attempt(node, *OPENING, bot=True)

    day = await node.get(TODAY)
    tied.sort(key=lambda player: player.game)
    expected = list(
        zip((1, 2, 2, 4, 5), (p.player["id"] for p in (best, *tied, slow, wasteful)), strict=True)
    )
    assert ranks(day["standings"]) == expected
    assert [(e["home"], e["moves"], e["ms"]) for e in day["standings"][2:]] == [
        (6, 2, 0),
        (6, 2, 5000),
        (6, 3, 0),
    ]
    assert [summary["id"] for summary in day["playing"]] == [unfinished.game]
    assert ranks((await node.get(TODAY + "?bots=true"))["standings"]) == [(1, bot.player["id"])]

    for place, player in enumerate((best, *tied, slow, wasteful)):
        assert ranks((await node.get(f"{TODAY}?offset={place}&limit=1"))["standings"]) == [expected[place]]
        own = await node.get(TODAY + "?limit=1", player)
        assert own["you"] == day["standings"][place]
        assert own["neighbours"] == day["standings"][max(0, place - 2) : place + 3]
        assert (await node.get("/v1/daily", player))["dailies"][0]["you"] == own["you"]
    assert (await node.get(TODAY, unfinished))["you"]["rank"] is None


async def test_an_attempt_belongs_to_the_day_it_began(start_node, clock):
    node = await start_node(timezone="Europe/Paris")
    clock.set("2030-01-15T23:59+01:00")
    await plant_daily(node, number=1)
    await plant_daily(node, number=2, day="2030-01-16")
    winner, idler, latecomer = (
        await attempt(node, end=False),
        await attempt(node, end=False),
        await node.player(),
    )
    assert await latecomer.error("daily", variant=KLEINE, date="2030-01-16") == "not_found"
    assert await latecomer.error("daily.watch", variant=KLEINE, date="2030-01-16") == "not_found"
    await node.get(f"/v1/daily/{KLEINE}/2030-01-16", status=404)
    assert [day["date"] for day in (await node.get(f"/v1/daily/{KLEINE}"))["days"]] == ["2030-01-15"]

    clock.set("2030-01-16T00:03+01:00")
    assert await latecomer.error("daily", variant=KLEINE, date="2030-01-15") == "not_found"
    assert (await winner.ok("daily", variant=KLEINE, date="2030-01-15"))["view"]["id"] == winner.game
    assert (await winner.ok("daily", variant=KLEINE))["view"]["id"] != winner.game
    await winner.play(winner.game, *winning_line())
    first_day = await node.get(f"/v1/daily/{KLEINE}/2030-01-15")
    assert [(entry["status"], entry["ms"]) for entry in first_day["standings"]] == [("won", 240_000)]
    assert (first_day["deal"], (await node.get(TODAY))["standings"]) == (None, [])

    clock.set("2030-01-16T01:00+01:00")
    assert await idler.error("move", game=idler.game, seq=1, move="t1-c1") in ("game_over", "stale")
    await eventually(lambda: idler.pushed_events(idler.game))
    assert idler.pushed_events(idler.game)[0]["outcome"] == "expired"
    first_day = await node.get(f"/v1/daily/{KLEINE}/2030-01-15")
    assert ([entry["status"] for entry in first_day["standings"]], first_day["deal"]) == (
        ["won", "expired"],
        "1",
    )
    assert "Deal: 1" in await node.get(f"/v1/games/{winner.game}/record")
    assert (await node.get(f"/v1/games/{winner.game}"))["veiled"] is False
    days = (await node.get(f"/v1/daily/{KLEINE}", winner))["days"]
    assert [(day["deal"], day["total"], day["you"]["rank"]) for day in days] == [(None, 0, None), ("1", 2, 1)]


@pytest.mark.parametrize(
    ("zone", "day", "hours"),
    [
        ("Europe/Berlin", "2030-03-31", 23),
        ("Europe/Berlin", "2030-10-27", 25),
        ("America/Havana", "2024-03-10", 23),  # No midnight.
        ("America/Havana", "2024-11-03", 25),  # Two midnights.
        ("America/Santiago", "2024-04-06", 25),
        ("America/St_Johns", "2010-11-07", 25),  # From 00:01 back into the day before.
    ],
)
def test_a_day_on_which_clocks_change_is_one_day(zone, day, hours):
    calendar, day = Calendar(ZoneInfo(zone), lambda: 0), date.fromisoformat(day)
    begins, ends = calendar.ends_at(day - timedelta(days=1)), calendar.ends_at(day)
    assert (ends - begins, calendar.closes_at(day) - ends) == (hours * HOUR, HOUR)
    assert {calendar.day_at(at) for at in (*range(begins, ends, 60_000), ends - 1)} == {day}
    assert (calendar.day_at(begins - 1), calendar.day_at(ends)) == (day - timedelta(1), day + timedelta(1))


@pytest.mark.parametrize(
    ("first", "last"),
    [("03-31T00:00+01:00", "03-31T23:59+02:00"), ("10-27T00:00+02:00", "10-27T23:59+01:00")],
)
async def test_one_attempt_spans_a_clock_change(start_node, clock, first, last):
    node = await start_node(timezone="Europe/Berlin")
    clock.set(f"2030-{first}")
    await plant_daily(node)
    player = await attempt(node, end=False)
    clock.set(f"2030-{last}")
    view = (await player.ok("daily", variant=KLEINE))["view"]
    assert view["id"] == player.game
    assert view["closes_at"] == (datetime.fromisoformat(f"2030-{last}").timestamp() + 61 * 60) * 1000


async def test_a_day_closes_while_the_server_is_down(start_node, clock):
    node = await start_node()
    await plant_daily(node)
    player = await attempt(node, *OPENING, end=False)
    await node.stop()
    clock.advance(hours=72)
    node = await start_node()

    async def standings():
        return (await node.get(f"/v1/daily/{KLEINE}/2030-01-15"))["standings"]

    (entry,) = await eventually(standings)
    assert (entry["game"], entry["status"], entry["home"]) == (player.game, "expired", 7)
    await node.get(f"/v1/daily/{KLEINE}/2030-01-16", status=404)


async def test_an_end_that_was_stored_but_not_projected_is_ranked_once(start_node):
    node = await start_node()
    await plant_daily(node)
    player = await attempt(node, *OPENING, end=False)
    await node.tick()
    # From here on the node stores, and dies before it projects.
    lose_own_notes(node.service)
    await player.command("resign", player.game)
    assert (await node.get(TODAY))["standings"] == []
    await node.stop()

    nodes = [await start_node(), await start_node()]

    async def ranked():
        return (await nodes[0].get(TODAY))["standings"]

    await eventually(ranked)
    await nodes[1].service.delivery.project(f"game:{player.game}")
    assert [entry["game"] for entry in await ranked()] == [player.game]
    assert (await nodes[0].get(f"/v1/players/{player.player['id']}"))["statistics"][KLEINE]["played"] == 1


async def test_a_streak_is_kept_and_broken(node, clock):
    player = await node.player()

    async def streak():
        return tuple((await node.get(f"/v1/players/{player.player['id']}"))["streak"].values())

    async def win():
        await plant_daily(node, number=1)
        await player.play((await player.ok("daily", variant=KLEINE))["view"]["id"], *winning_line())

    await win()
    clock.advance(hours=24)
    assert await streak() == (1, 1)
    await win()
    assert await streak() == (2, 2)
    clock.advance(hours=48)
    assert await streak() == (0, 2)
    await win()
    assert await streak() == (1, 2)

    clock.advance(hours=35, minutes=59)
    await plant_daily(node)
    await player.ok("daily", variant=KLEINE)
    clock.advance(minutes=6)
    assert await streak() == (1, 2)
    clock.advance(hours=1)
    assert await streak() == (0, 2)


async def test_a_table_is_followed_live_from_another_node(start_node):
    here, there = await start_node(), await start_node()
    await plant_daily(here)
    viewer = await attempt(there, OPENING[0])
    assert (await viewer.ok("daily.watch", variant=KLEINE))["daily"]["you"]["rank"] == 1

    def latest():
        return viewer.pushes("daily") and viewer.pushes("daily")[-1]["daily"]

    rival = await attempt(here, *OPENING, end=False)
    await eventually(lambda: latest() and [summary["home"] for summary in latest()["playing"]] == [7])
    await rival.command("resign", rival.game)
    await eventually(lambda: latest()["total"] == 2 and not latest()["playing"])
    assert (latest()["you"]["rank"], len(latest()["neighbours"])) == (2, 2)


async def test_a_voided_result_leaves_the_table_and_the_statistics(node):
    await plant_daily(node)
    cheat, honest = await attempt(node, *OPENING), await attempt(node, OPENING[0])
    await node.service.players.void(cheat.player["id"], cheat.game)
    assert ranks((await node.get(TODAY))["standings"]) == [(1, honest.player["id"])]
    profile = await node.get(f"/v1/players/{cheat.player['id']}")
    assert (profile["statistics"], profile["history"][0]["voided"]) == ({}, True)


async def test_tomorrows_deals_are_prepared_ahead(start_node, monkeypatch):
    monkeypatch.setattr("napoleon.features.compete.dailies.dailies.VARIANTS", {KLEINE: VARIANTS[KLEINE]})
    monkeypatch.setattr("napoleon.features.play.games.dealer.PAR_SECONDS", 0.3)
    node = await start_node(prepare_dailies=True)
    tomorrow = await eventually(lambda: node.service.dailies.find(VARIANTS[KLEINE], date(2030, 1, 16)), 120)
    today = await node.service.dailies.find(VARIANTS[KLEINE], date(2030, 1, 15))
    assert today.deal != tomorrow.deal
    assert (await node.get(TODAY))["par"] == len(today.line)
    assert tomorrow.deal not in str(
        [await node.get(path) for path in (TODAY, "/v1/daily", f"/v1/daily/{KLEINE}")]
    )


async def test_a_change_of_time_zone_neither_reopens_a_day_nor_gives_its_deal_away(start_node, clock):
    node = await start_node()
    await plant_daily(node)
    west, east = await start_node(timezone="America/Los_Angeles"), await start_node(timezone="Asia/Tokyo")
    clock.set("2030-01-15T23:00Z")
    assert (await east.get(f"/v1/daily/{KLEINE}/2030-01-15"))["deal"] is None
    clock.set("2030-01-16T02:00Z")
    assert (await west.get(TODAY))["deal"] == "12196"
    assert await (await west.player()).error("daily", variant=KLEINE) == "forbidden"


async def test_a_move_refused_as_too_late_cannot_still_be_stored_by_a_slow_node(node, clock):
    await plant_daily(node)
    player, games = await attempt(node, end=False), node.service.games.repository
    closes_at = (await games.get(player.game)).dealt.closes_at
    clock.advance(25 * 3600)
    late = await player.error("move", game=player.game, seq=1, move=OPENING[0], key="sent-twice")
    assert late in ("game_over", "stale")
    with pytest.raises(Refusal):
        await games.execute(player.game, Act(player.player["id"], 1, Play(OPENING[0])), at=closes_at - 1)
