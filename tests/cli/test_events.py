"""Events from the command line, the full screen and the SDK."""

import json
import re
from datetime import UTC, datetime

import pytest
import typer

from napoleon.cli.player.race import read_start
from napoleon.client import Forbidden, connect
from tests.support.clients import finish
from tests.support.games import KLEINE
from tests.support.waiting import eventually


def test_a_starting_time_is_read_as_people_type_it():
    now = datetime(2030, 1, 15, 12, tzinfo=UTC)
    assert read_start("20:00+01:00", now) == datetime(2030, 1, 15, 19, tzinfo=UTC)
    assert read_start(" 8:30Z", now) == datetime(2030, 1, 16, 8, 30, tzinfo=UTC)
    assert read_start("2030-02-01 9:00", now) == datetime(2030, 2, 1, 9).astimezone()
    for wrong in ("", "8", "2030-02-01", "25:00", "tonight"):
        with pytest.raises(typer.BadParameter):
            read_start(wrong, now)


async def test_a_clubs_scheduled_race_from_a_pipe_with_a_latecomer(online, node, clock):
    clock.set("2030-01-15T12:00Z")
    founded = json.loads((await online.quick("club", "--new", "Tuesdays", "--json"))[1])["club"]
    terms = "--club", "tuesdays", "--at", "2030-01-15 20:00", "--no-bots"
    host = await online.start("race", KLEINE, "12196", *terms, env={"TZ": "CET-1"})
    link = re.search(r"http[^`]+", (await host.stdout.readline()).decode())[0]
    assert await host.stdout.readline() == b"It starts Tue 15 Jan 20:00 CET.\n"
    assert "DTSTART:20300115T190000Z" in (await online.quick("race", link, "--calendar"))[1]
    assert "1 entrant, starts" in (await online.quick("race", "--club", "Tuesdays"))[1]

    clock.set("2030-01-15T19:01Z")
    await node.tick()
    async with connect(node.url) as late:
        with pytest.raises(Forbidden):
            await late.race(link.rpartition("/")[2])
        await late.join_club(founded["id"], founded["code"])
        (listed,) = await late.races(status="running", club=founded["id"])
        assert (listed.capacity, listed.bots, listed.private) == (500, False, True)
        game = await (await late.join_race(listed.id)).game()
        assert game.started_at == listed.starts_at
        await game.resign()
        host.stdin.write(b"t7-f2\nresign\n")

        async def all_ended():
            return not (await late.race(listed.id)).playing

        await eventually(all_ended)
    clock.advance(minutes=7)
    await node.tick()
    status, out, err = await finish(host)
    assert (status, err) == (0, "") and re.search(r"race finished\n1\. .*: 5 home, 1 move, 1:00", out)
    assert (
        "2 entrants, finished" in (await online.quick("race", "--list", "finished", "--club", "Tuesdays"))[1]
    )
    scores = (await online.quick("race", link, "--csv", "--score"))[1]
    assert scores.startswith("\ufeffrank,name,points,wins,")
    assert (await online.quick("race", link, "--score"))[0] == 2
    assert "No race is finished" in (await online.quick("race", "--list", "finished"))[1]


async def test_a_host_finds_moves_and_calls_off_a_private_event(online, node, clock):
    clock.set("2030-01-15T12:00Z")
    assert "no coming race" in (await online.quick("race", "--list", "mine"))[1]
    host = await online.start("race", KLEINE, "12196", "--private", "--at", "2030-02-04 20:00Z")
    race = re.search(r"race (\w+):", (await host.stdout.readline()).decode())[1]
    assert race in (await online.quick("race", "--list", "mine"))[1]
    assert "Wed 16 Jan" in (await online.quick("race", race, "--move", "2030-01-16 12:00"))[1]
    while not (line := await host.stdout.readline()).startswith(b"It now starts Wed 16 Jan"):
        assert line
    assert (await online.quick("race", race, "--cancel"))[0] == 0
    await finish(host)
