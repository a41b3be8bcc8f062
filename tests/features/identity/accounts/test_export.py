"""A player's download."""

import gc
import io
import json
import zipfile

import aiohttp
import pytest

from napoleon.admin.archive import archive
from napoleon.features.identity.accounts import zip_stream
from napoleon.rules.records import read_record
from napoleon.server import download
from napoleon.store.redis.errors import Unavailable
from tests.support.games import KLEINE, OPENING, plant_daily

SECRET_DEAL = 987654321


async def fetch(node, player):
    headers = {"Authorization": f"Bearer {player.token}"}
    async with node.http.get(f"{node.url}/v1/me/export", headers=headers) as response:
        assert (response.content_type, response.headers["Cache-Control"]) == ("application/zip", "no-store")
        zipped = zipfile.ZipFile(io.BytesIO(await response.read()))
    return {name: zipped.read(name).decode() for name in zipped.namelist()}


async def test_it_holds_all_but_an_open_contests_deal(start_node, clock, tmp_path, monkeypatch):
    monkeypatch.setattr(download, "_BUFFER_BYTES", 1)
    node = await start_node(archive_url=f"sqlite:///{tmp_path}/archive")
    await plant_daily(node, number=SECRET_DEAL)
    ada, other = await node.player(), await node.player()
    born = ada.player["name"]
    await ada.ok("rename", name="Жозефина")
    await ada.ok("preferences", unlisted=True)
    club = (await ada.ok("club.new", name="Guard"))["club"]
    old = (await ada.new())["id"]
    await ada.play(old, *OPENING)
    await ada.command("resign", old)
    await node.tick()
    assert await archive(node.service, 0)
    table = (await other.new())["id"]
    await ada.ok("table.join", game=table, code=(await other.ok("table.open", game=table))["code"])
    daily = (await ada.ok("daily", variant=KLEINE))["view"]["id"]
    await ada.command("resign", daily)
    race = (await ada.ok("race.new", variant=KLEINE, deal="12196", private=True))["race"]["id"]
    await other.ok("race.join", race=race)
    await ada.ok("race.start", race=race)
    clock.advance(10)
    await node.tick()

    files = await fetch(node, ada)
    own, games = json.loads(files["player.json"]), {g["id"]: g for g in json.loads(files["games.json"])}
    assert [entry["name"] for entry in own["names"]] == [born, "Жозефина"]
    assert (own["preferences"], len(own["devices"])) == ({"unlisted": True}, 1)
    assert own["clubs"] == [{"id": club["id"], "name": "Guard", "owned": True}]
    (raced,) = (game for game in games.values() if game["race"] == race)
    assert raced["race_details"]["hosted"] and games[table]["guest"]
    assert set(games) == {old, table, daily, raced["id"]}
    assert set(files) == {"player.json", "games.json", f"games/{old}.txt", f"games/{table}.txt"}
    assert read_record(files[games[old]["record"]]).game.moves == len(OPENING)
    for game in (old, daily):
        assert games[game]["progress"] == (await node.get(f"/v1/games/{game}/progress"))["progress"]
    assert [moves for _, _, moves in games[old]["progress"]] == [0, 1, 2, 3, 3]
    for secret in (str(SECRET_DEAL), ada.token, club["code"]):
        assert secret not in "".join(files.values())

    clock.advance(hours=48)
    await node.tick()
    assert read_record((await fetch(node, ada))[f"games/{daily}.txt"]).deal == SECRET_DEAL

    async def outage(game_id):
        raise Unavailable("gone")

    monkeypatch.setattr(node.service.games, "find", outage)
    with pytest.raises(aiohttp.ClientPayloadError):
        await fetch(node, ada)
    monkeypatch.setattr(download, "_BUFFER_BYTES", 1 << 15)
    await node.get("/v1/me/export", ada, status=503)


def test_a_zip_file_keeps_no_member_in_memory():
    output, count = io.BytesIO(), 1000
    data = bytearray()
    with zip_stream.ZipStream(output, io.BytesIO()) as archive:
        before = sum(type(each) is zipfile.ZipInfo for each in gc.get_objects())
        for number in range(count):
            archive.add(str(number), [b"game ", b"%d" % number])
            data += b"".join(zip_stream.take(output))
        gc.collect()
        assert sum(type(each) is zipfile.ZipInfo for each in gc.get_objects()) <= before
    zipped = zipfile.ZipFile(io.BytesIO(data + output.getvalue()))
    assert (len(zipped.namelist()), zipped.read("999")) == (count, b"game 999")
