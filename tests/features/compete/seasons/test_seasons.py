import csv
import io
from datetime import date, timedelta

import pytest

from napoleon.admin.rebuild import rebuild
from napoleon.features.compete.dailies.points import featured, points
from napoleon.rules import VARIANTS, deal
from tests.support.contests import FREIE, attempt
from tests.support.games import KLEINE, OPENING, plant_daily, winning_line
from tests.support.waiting import eventually

"""It has the same deals as `KLEINE`. Each card brought home in either earns a point, up to 23."""


async def begin_day(node, clock, moment, **deal):
    clock.set(moment)
    for variant in (KLEINE, FREIE):
        await plant_daily(node, variant, **deal)


async def table(node, season, query="", viewer=None):
    page = await node.get(f"/v1/seasons/{season}?{query}", viewer)
    return [(e["rank"], e["player"]["id"], e["points"], e["days"], e["won"]) for e in page["standings"]]


async def void(node, player, game):
    await node.service.players.void(player.player["id"], game)


def test_points_and_the_cycle_of_featured_deals():
    for variant in VARIANTS.values():
        assert points(variant, deal(variant, 1).home, 0, 100) == 0
        assert points(variant, variant.cards - 1, 60, 100) == (48 if variant.cards == 52 else 49)
        assert [points(variant, variant.cards, moves, 100) for moves in (80, 100, 101, 300)] == [
            100,
            100,
            99,
            66,
        ]
    days = [date(2026, 12, 28) + timedelta(days=n) for n in range(9)]
    assert {featured(day) for day in days} == set(VARIANTS)


@pytest.mark.also_on_cluster
async def test_a_week_that_spans_new_year(node, clock):
    ann, bob, cat = [await node.player() for _ in range(3)]
    a, b, c = (wire.player["id"] for wire in (ann, bob, cat))
    bot, line = await node.player(bot=True), winning_line()

    await begin_day(node, clock, "2029-12-30T12:00Z")  # A Sunday.
    await attempt(cat, OPENING)
    await begin_day(node, clock, "2029-12-31T12:00Z")
    await attempt(ann, OPENING[:1])
    annulled = await attempt(ann, OPENING, FREIE)
    await attempt(bob, OPENING[:2])
    await attempt(bot, OPENING)
    await begin_day(node, clock, "2030-01-01T12:00Z", number=1, line=line)
    await attempt(ann, line)
    await attempt(bob, (line[0], "undo", *line))
    await attempt(cat, ())
    short_of_par = 50 + 50 * len(line) // (len(line) + 1)
    day = await node.get(f"/v1/daily/{KLEINE}/today", bob)
    assert [entry["points"] for entry in (*day["standings"], day["you"])] == [
        100,
        short_of_par,
        0,
        short_of_par,
    ]

    week = await node.get("/v1/seasons/week?limit=1", cat)
    assert (week["season"], week["first_day"], week["last_day"]) == ("2030-W01", "2029-12-31", "2030-01-06")
    assert (week["previous"], week["next"], week["total"], week["you"]["rank"]) == ("2029-W52", None, 3, 3)
    assert await table(node, "week") == [(1, a, 103, 2, 1), (2, b, short_of_par + 2, 2, 1), (3, c, 0, 1, 0)]
    assert await table(node, "week", f"variant={FREIE}") == [(1, a, 3, 1, 0)]
    assert await table(node, "week", "bots=true") == [(1, bot.player["id"], 3, 1, 0)]
    assert await table(node, "2029-W52") == [(1, c, 3, 1, 0)]
    assert await table(node, "2029-12") == [*sorted([(1, a, 3, 1, 0), (1, c, 3, 1, 0)]), (3, b, 2, 1, 0)]
    assert [row[0] for row in await table(node, "2029-12", "offset=1")] == [1, 3]

    await void(node, ann, annulled)
    assert await table(node, "2029-12") == [(1, c, 3, 1, 0), (2, b, 2, 1, 0), (3, a, 1, 1, 0)]
    assert await table(node, "week", f"variant={FREIE}") == []
    record = await node.get(f"/v1/players/{a}/seasons")
    assert [tuple(day.values()) for day in record["days"]] == [
        ("2030-01-01", 100, True),
        ("2029-12-31", 1, False),
    ]
    assert record["podiums"] == [{"season": "2029-12", "rank": 3, "points": 1, "total": 3}]
    clock.set("2030-01-07T01:00Z")
    podiums = (await node.get(f"/v1/players/{a}/seasons"))["podiums"]
    assert [(place["season"], place["rank"]) for place in podiums] == [("2030-W01", 1), ("2029-12", 3)]

    asked = [(s, f"variant={v}") for s in ("2030-W01", "2029-12", "2030-01") for v in ("all", KLEINE, FREIE)]
    before = [await table(node, *each) for each in asked]
    await rebuild(node.service)
    assert [await table(node, *each) for each in asked] == before
    for season, status in {
        "2030-W03": 404,
        "2029-W53": 400,
        "2029-13": 400,
        "9999-W52": 400,
        "year": 400,
    }.items():
        await node.get(f"/v1/seasons/{season}", status=status)
    await node.get("/v1/seasons/week?variant=klondike", status=400)


async def test_an_attempt_finished_after_midnight_counts_for_the_month_that_ended(start_node, clock):
    node = await start_node(timezone="Pacific/Auckland")
    late, absent, early = [await node.player() for _ in range(3)]
    await begin_day(node, clock, "2030-01-31T23:50+13:00")
    game = await attempt(late, OPENING[:1], end=False)
    await attempt(absent, OPENING[:2], end=False)

    await begin_day(node, clock, "2030-02-01T00:20+13:00")
    await late.play(game, *OPENING[1:])
    await late.command("resign", game)
    await attempt(early, OPENING[:1])
    assert await table(node, "month") == [(1, early.player["id"], 1, 1, 0)]
    assert await table(node, "2030-01") == [(1, late.player["id"], 3, 1, 0)]
    assert not (await node.get("/v1/seasons/2030-01"))["finished"]

    clock.set("2030-02-01T01:00+13:00")
    await node.tick()
    january = await node.get("/v1/seasons/2030-01")
    assert (january["finished"], january["next"]) == (True, "2030-02")
    assert [entry["points"] for entry in january["standings"]] == [3, 2]


async def test_the_featured_table_is_followed_live_and_downloaded(start_node, clock):
    here, there = await start_node(), await start_node()
    day = next(d for d in (date(2030, 3, n) for n in range(1, 10)) if featured(d) == KLEINE)
    await begin_day(here, clock, f"{day}T12:00Z")
    assert (await here.get("/v1/daily"))["featured"] == KLEINE
    player = await here.player()
    watcher = await there.player(token=player.token)
    assert (await watcher.ok("season.watch", season="month", variant="featured"))["season"]["you"] is None

    await attempt(player, OPENING, FREIE)
    game = await attempt(player, OPENING[:2])
    (push,) = await eventually(lambda: watcher.pushes("season"))
    assert push["season"]["you"]["points"] == 2 and push["season"]["standings"] == [push["season"]["you"]]

    names = {"=1+1": "'=1+1", 'Ζωή, "海"': 'Ζωή, "海"', "a; @b": "a;' @b"}
    for name, cell in names.items():
        await player.ok("rename", name=name)
        for route, earned in {"seasons/week": "3", f"daily/{KLEINE}/today": "2"}.items():
            text = await here.get(f"/v1/{route}?format=csv")
            (row,) = csv.DictReader(io.StringIO(text[1:]))
            assert (text[0], row["rank"], row["name"], row["points"]) == ("\ufeff", "1", cell, earned)

    await void(here, player, game)
    await eventually(lambda: watcher.pushes("season")[-1]["season"]["total"] == 0)


@pytest.mark.also_on_cluster
async def test_a_member_who_is_removed_while_watching_sees_no_more(start_node, clock):
    here, there = await start_node(), await start_node()
    await begin_day(here, clock, "2030-01-15T12:00Z")
    owner, stranger, member = await here.player(), await here.player(), await there.player()
    club = (await owner.ok("club.new", name="Old Guard"))["club"]
    its, daily = {"club": club["id"]}, f"/v1/daily/{KLEINE}/today"
    await member.ok("club.join", **its, code=club["code"])
    await attempt(stranger, OPENING)
    await attempt(stranger, OPENING, FREIE, end=False)
    await attempt(member, OPENING[:1])
    await there.tick()
    game = await attempt(owner, OPENING[:2], end=False)

    watches = {"club": {}, "daily": {"variant": KLEINE}, "season": {"season": "week"}}
    home, day, week = [await member.ok(f"{kind}.watch", **its, **more) for kind, more in watches.items()]
    assert home["home"]["played"] == [{"player": member.player, "points": 1}]
    for shown in (day["daily"], week["season"]):
        assert (shown["total"], shown["you"]["rank"], shown["standings"]) == (1, 1, [shown["you"]])
    for path in (f"{daily}?club={club['id']}", f"/v1/clubs/{club['id']}/home"):
        assert [live["id"] for live in (await here.get(path, owner))["playing"]] == [game]
    await owner.ok("preferences", unlisted=True)
    assert (await here.get(path, owner))["playing"] == []
    assert (await here.get(f"/v1/daily/{FREIE}/today?club={club['id']}", owner))["playing"] == []

    await owner.command("resign", game)
    for kind in ("daily", "season"):
        await eventually(lambda k=kind: any(push[k]["you"]["rank"] == 2 for push in member.pushes(k)))
    await eventually(lambda: any(len(push["home"]["played"]) == 2 for push in member.pushes("club")))

    for kind, more in watches.items():
        await owner.ok(f"{kind}.watch", **its, **more)
    heard = len(member.messages)
    await owner.ok("club.leave", **its, player=member.player["id"])
    await eventually(lambda: len(member.pushes("club.left")) == len(watches))
    await attempt(owner, OPENING, FREIE)
    await eventually(lambda: any(push["season"]["you"]["points"] == 3 for push in owner.pushes("season")))
    assert owner.pushes("season")[-1]["season"]["total"] == 1
    await member.ok("ping")
    assert {message["type"] for message in member.messages[heard:]} == {"club.left", "ok"}

    routes = [
        f"{table}?club={club['id']}&format={f}"
        for table in (daily, "/v1/seasons/week")
        for f in ("json", "csv")
    ]
    for outsider in (member, stranger, None):
        for path in (*routes, f"/v1/clubs/{club['id']}/home"):
            await there.get(path, outsider, status=403)
        for kind, more in watches.items():
            assert (
                await (outsider or await there.connect()).error(f"{kind}.watch", **its, **more) == "forbidden"
            )
    assert "Old Guard" not in await here.get(f"/club/{club['id']}", owner)
