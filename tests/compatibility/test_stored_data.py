"""A backup made by the first release. Every later release must restore it and serve the same."""

import pytest

from napoleon.admin.check import check
from tests.compatibility.club import DAY
from tests.compatibility.fixture import CLUB, require_club, restore_file
from tests.support.games import KLEINE, OPENING


@pytest.fixture
async def club(clock, start_node):
    clock.set(CLUB["now"])
    node = await start_node()
    await restore_file(node)
    return node


@pytest.mark.also_on_cluster
async def test_the_routes_give_what_they_gave_before_the_backup(club):
    await require_club(club)
    table = await club.get(f"/v1/daily/{KLEINE}/{DAY}")
    assert (table["closed"], table["deal"]) == (True, "1")
    assert [(e["rank"], e["player"]["name"], e["status"]) for e in table["standings"]] == [
        (1, "Ada", "won"),
        (2, "Жозефина", "expired"),
    ]
    race = await club.get(f"/v1/races/{CLUB['races']['finished']}")
    assert (race["status"], [entrant["rank"] for entrant in race["entrants"]]) == ("finished", [2, 1])
    profile = await club.get(f"/v1/players/{CLUB['players']['Жозефина']}")
    assert profile["statistics"][KLEINE]["hinted"]["won"] == 1
    assert (await check(club.service))[1] == {}


async def test_tokens_bans_names_and_open_games_still_hold(club):
    ada = await club.player(token=CLUB["tokens"]["Ada"])
    game = CLUB["games"]["open"]
    await ada.ok("watch", game=game)
    assert (await ada.play(game, OPENING[-1]))["events"][0]["seq"] == 6
    assert await ada.error("rename", name="жозефина") == "name_taken"
    await ada.ok("rename", name="Cheat")
    assert (await ada.ok("daily", variant=KLEINE, date=DAY))["view"]["id"] == CLUB["games"]["won"]

    other = await club.connect()
    assert await other.error("hello", token=CLUB["tokens"]["Cheat"]) == "forbidden"
    assert await other.error("hello", token=CLUB["replaced_token"]) == "unauthorized"
    assert (await other.hello(token=CLUB["tokens"]["Robot"])).player["bot"]


async def test_its_attempts_count_in_the_seasons(club):
    for season in ("2026-03", "2026-W11"):
        table = (await club.get(f"/v1/seasons/{season}"))["standings"]
        assert [(e["player"]["name"], e["won"]) for e in table] == [("Ada", 1), ("Жозефина", 0)]
        assert table[0]["points"] > 95 and table[1]["points"] > 0
