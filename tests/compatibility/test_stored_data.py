"""Each release's backup. Every later release must restore it and serve the same."""

import json
import shutil
from typing import get_args

import msgpack
import pytest

from napoleon.admin.backup_file import reading
from napoleon.admin.check import check
from tests.support.archives import contents, is_archived
from tests.support.compatibility.club import DAY
from tests.support.compatibility.fixture import CLUB, RELEASES, require_club, restore_file
from tests.support.compatibility.snapshot import load_store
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


@pytest.mark.parametrize("release", RELEASES[1:], ids=lambda folder: folder.name)
async def test_a_later_releases_backup_gives_what_it_gave(release, clock, start_node):
    club = json.loads((release / "club.json").read_text(encoding="utf-8"))
    clock.set(club["now"])
    node = await start_node()
    await restore_file(node, release / "club.backup")
    await require_club(node, club)
    assert (await check(node.service))[1] == {}

    for name in ("Ada", "Robot", "Phone"):
        await node.player(token=club["tokens"][name])
    stranger = await node.connect()
    for token in (club["replaced_token"], club["tokens"]["Gone"], club["tokens"]["Lost phone"]):
        assert await stranger.error("hello", token=token) == "unauthorized"
    for state in ("used", "withdrawn"):
        assert await stranger.error("hello", invite=club["invites"][state]) == "unauthorized"
    await stranger.hello(invite=club["invites"]["open"])
    await stranger.ok("rename", name="Gone")
    await stranger.ok("club.join", club=club["club"]["id"], code=club["club"]["code"])


@pytest.mark.parametrize("release", RELEASES[1:], ids=lambda folder: folder.name)
async def test_a_later_releases_redis_and_archive_open_whole(release, clock, start_node, storage, tmp_path):
    club = json.loads((release / "club.json").read_text(encoding="utf-8"))
    clock.set(club["now"])
    load_store(storage, release / "club.redis")
    node = await start_node(archive_url=f"sqlite:///{shutil.copy(release / 'club.sqlite', tmp_path)}")
    await require_club(node, club)
    assert (await check(node.service))[1] == {}
    with reading(release / "club.backup") as backup:
        assert await contents(node) == dict(backup)
    later = (await node.get(f"/v1/results?after={club['cursor']}"))["results"]
    read = 1 if release.name == "v2" else 2  # In format 2, the second was the banned player's.
    assert later == (await node.get("/v1/results"))["results"][read:]

    ada, game = await node.player(token=club["tokens"]["Ada"]), club["games"]["open"]
    assert is_archived(storage, f"game:{game}") and is_archived(storage, f"race:{club['races']['finished']}")
    await ada.ok("watch", game=game)
    assert (await ada.play(game, OPENING[-1]))["events"][0]["seq"] == 6


async def test_the_newest_backup_holds_every_kind_of_event(node):
    with reading(RELEASES[-1] / "club.backup") as backup:
        stored = {
            (stream.partition(":")[0], msgpack.unpackb(entry.event, strict_map_key=False)[0])
            for stream, entries in backup
            for entry in entries
        }
    assert stored == {
        (name, event.__struct_config__.tag)
        for name, kind in node.service.registry.repositories.items()
        for event in get_args(kind.aggregate.events) or [kind.aggregate.events]
    }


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
