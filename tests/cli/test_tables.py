"""Seasons and clubs through the SDK and the command."""

import asyncio
import csv
import json
import re

import pytest

from napoleon.client import Forbidden, connect
from napoleon.client import spreadsheet as sdk_spreadsheet
from napoleon.server import spreadsheet
from tests.support.clients import enter
from tests.support.games import KLEINE, OPENING, plant_daily, winning_line


async def test_par_stands_beside_each_result_of_a_daily(online, node):
    await plant_daily(node, line=(line := winning_line(KLEINE, 12196)))
    async with connect(node.url) as winner, connect(node.url) as loser:
        await enter(loser, OPENING[:1])
        game = await winner.daily(KLEINE)
        await game.move(OPENING[0])
        await game.undo()
        for move in line:
            await game.move(move)
    _, won, resigned, *_ = (await online.quick("daily", KLEINE, "--standings"))[1].splitlines()
    assert won.endswith(", par +1") and resigned.endswith(f", par {len(line)}")
    rows = csv.DictReader((await online.quick("daily", KLEINE, "--csv"))[1].splitlines())
    assert [row["par"] for row in rows] == [str(len(line))] * 2


async def test_a_club_s_tables_as_text_json_and_csv(online, node, monkeypatch):
    await plant_daily(node)
    async with connect(node.url) as owner, connect(node.url) as friend, connect(node.url) as stranger:
        await owner.rename("=Жозефина")
        club = await owner.new_club("Old Guard")
        await friend.join_club(club.url)
        for client, moves in ((stranger, 3), (owner, 2), (friend, 1)):
            await enter(client, OPENING[:moves])

        status, _, err = await online.quick("season", "--club", club.id)
        assert status == 1 and "you are in no club" in err
        _, out, _ = await online.quick("club", f"<{club.url}>.")
        assert "Old Guard, 3 members" in out and "1. =Жозефина: 2 points, 1 day, 0 won" in out
        for command in (("season", "month"), ("daily", KLEINE)):
            everyone = json.loads((await online.quick(*command, "--json"))[1])
            assert [entry["points"] for entry in everyone["standings"]] == [3, 2, 1]
            _, out, _ = await online.quick(*command, "--club", "old guard", "--csv")
            assert re.match(r"\ufeffrank,name,points,.*\n1,'=Жозефина,2,.*\n2,.*\n\Z", out)
        assert (await online.quick("season", "--json", "--csv"))[0] == 2
        featured = json.loads((await online.quick("daily", "--json"))[1])
        assert featured["featured"] and featured["variant"] == (await owner.today()).featured
        assert "You have left Old Guard" in (await online.quick("club", "Old", "Guard", "--leave"))[1]

        race = await owner.new_race(KLEINE, 12196)
        assert json.loads((await online.quick("race", race.url, "--json"))[1])["host"] == owner.player.id
        assert "'=Жозефина" in (await online.quick("race", race.id, "--csv"))[1]

        whole = await owner.csv(week := await owner.season())
        for module in (spreadsheet, sdk_spreadsheet):
            monkeypatch.setattr(module, "MAX_CSV_ROWS", 2)
        assert await owner.csv(week) == whole and whole.count(b"\n") == 4
        assert [day.points for day in (await friend.player_seasons(owner.player.id)).days] == [2]

        async def follow(feed):
            with pytest.raises(Forbidden):
                async for _ in feed:
                    pass

        feeds = [await friend.watch_season(club=club.id), await (await friend.club(club.id)).watch()]
        earlier_link = club.url
        await club.remove(friend.player.id)
        await asyncio.wait_for(asyncio.gather(*map(follow, feeds)), 60)
        with pytest.raises(Forbidden):
            await friend.join_club(earlier_link)
        await stranger.join_club(club.id, club.state.code)
        await club.rename("Young Guard")
        await club.transfer(stranger.player.id)
        assert [(c.name, c.owner) for c in await owner.clubs()] == [("Young Guard", stranger.player.id)]
