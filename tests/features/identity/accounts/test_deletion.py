"""Deleting a player: what goes, what stays, and what cannot bring a name back."""

import asyncio
import gzip

import pytest

from napoleon.admin.backup import back_up
from napoleon.admin.backup_file import reading
from napoleon.admin.check import check
from napoleon.admin.rebuild import rebuild
from napoleon.admin.restore import restore
from napoleon.features.identity.players.claims import claimable_forms
from napoleon.protocol.limits import DEFAULT_PAGE
from napoleon.store.log.inventory import all_keys
from napoleon.store.redis.errors import Unavailable
from tests.support.games import KLEINE, OPENING, plant_daily
from tests.support.nodes import Remote
from tests.support.redis_servers import RedisServer
from tests.support.servers import NAPOLEON, ServerProcess, clean_environment
from tests.support.waiting import eventually

NAMES = ("Marie Walewska", "Жозефина")
DELETED = "Deleted player"


async def named(node, *names, **hello):
    player = await node.player(**hello)
    player.names = [player.player["name"], *names]
    for name in names:
        await player.ok("rename", name=name)
    return player


def traces(names, data):
    """A name itself, or the hash under which it was claimed."""
    return [name for name in names if any(mark.encode() in data for mark in (name, *claimable_forms(name)))]


async def stored(node):
    """Every key's name, and every event."""
    inventory = node.service.store.inventory
    events = [entry.event for name in await inventory.names() for entry in await inventory.entries(name)]
    return b"\n".join([*map(str.encode, await all_keys(node.service.database, "*")), *events])


async def backed_up(node, path):
    await back_up(node.service, path)
    return gzip.decompress(path.read_bytes())


async def restored(node, path):
    with reading(path) as backup:
        assert (await restore(node.service, backup))[1] == {}
    assert (await check(node.service))[1] == {}


@pytest.mark.also_on_cluster
async def test_the_names_go_for_good_and_the_games_and_ranks_stay(start_node, tmp_path):
    here, there = await start_node(), await start_node()
    await plant_daily(here)
    heir = await named(there, "Ney", "Murat")
    ada = await named(here, "Ney", *NAMES, invite=await here.service.admission.issue(note=NAMES[0]))
    ada.names.remove("Ney")  # Another has had it too.
    ada_id = ada.player["id"]
    phone = await there.player(pair=(await ada.ok("pair.new"))["code"])
    unused = (await ada.ok("pair.new"))["code"]
    club = (await ada.ok("club.new", name="Guard"))["club"]
    await heir.ok("club.join", club=club["id"], code=club["code"])
    for player, moves in ((ada, OPENING), (heir, OPENING[:1])):
        game = (await player.ok("daily", variant=KLEINE))["view"]["id"]
        await player.play(game, *moves)
        await player.command("resign", game)
    casual = (await ada.new())["id"]
    await ada.play(casual, *OPENING)
    await heir.ok("daily.watch", variant=KLEINE)
    await heir.ok("rename", name="Lannes")
    assert traces(ada.names, await backed_up(here, tmp_path / "before")) == ada.names

    assert await ada.error("forget", name=NAMES[0]) == "bad_request"
    await ada.ok("forget", name=NAMES[1])
    assert traces(ada.names, await stored(here)) == []
    await eventually(lambda: ada.reader.done() and phone.reader.done())
    await eventually(lambda: DELETED in str(heir.pushes("daily")))
    assert NAMES[1] not in str(next(push for push in heir.pushes("daily") if DELETED in str(push)))

    async def stays_deleted():
        assert traces(ada.names, await stored(here) + await backed_up(here, tmp_path / "after")) == []
        for node in (here, there):
            table = (await node.get(f"/v1/daily/{KLEINE}/today"))["standings"]
            assert [(entry["rank"], entry["player"]["name"]) for entry in table] == [
                (1, DELETED),
                (2, "Lannes"),
            ]
            view = await node.get(f"/v1/games/{casual}")
            assert (view["moves"], view["player"]) == (
                3,
                {"id": ada_id, "name": DELETED, "bot": False, "house": False},
            )
            for path in (f"/v1/games/{casual}/record", f"/v1/players/{ada_id}", f"/game/{casual}"):
                assert DELETED in str(page := await node.get(path)) and NAMES[1] not in str(page)
            wire = await node.connect()
            for hello in ({"token": ada.token}, {"token": phone.token}, {"pair": unused}):
                assert await wire.error("hello", **hello) == "unauthorized"
        passed_on = await there.get(f"/v1/clubs/{club['id']}", heir)
        assert (passed_on["owner"], len(passed_on["members"])) == (heir.player["id"], 1)

    await stays_deleted()
    await rebuild(here.service)
    await restored(here, tmp_path / "before")
    await stays_deleted()

    newcomer = await named(there, "Ney", NAMES[1])
    await restored(here, tmp_path / "before")
    assert await heir.error("rename", name=NAMES[1]) == "name_taken"
    assert await newcomer.error("rename", name="deleted PLAYER") == "name_taken"
    assert traces([NAMES[0]], await stored(here)) == []


async def test_a_node_that_keeps_the_name_for_its_followers_drops_it(start_node):
    here, there = await start_node(), await start_node()
    await plant_daily(here)

    async def attempt(player):
        game = (await player.ok("daily", variant=KLEINE))["view"]["id"]
        await player.play(game, *(OPENING[:1] if player in (ada, viewer) else OPENING))
        await player.command("resign", game)

    ada, viewer = await named(here, *NAMES), await there.player()
    # So many are ahead that only the viewer's own part of each table names her.
    await asyncio.gather(*map(attempt, [await here.player() for _ in range(DEFAULT_PAGE)]))
    for player in (ada, viewer):
        await attempt(player)
    await here.tick()
    await there.tick()
    daily = (await viewer.ok("daily.watch", variant=KLEINE))["daily"]
    season = (await viewer.ok("season.watch", season="week"))["season"]
    for table in (daily, season):
        assert NAMES[1] in str(table["neighbours"]) and NAMES[1] not in str(table["standings"])
    game = (await ada.new())["id"]
    await ada.play(game, *OPENING)
    watcher = await there.connect()
    await watcher.ok("watch", game=game)

    await ada.ok("forget", name=NAMES[1])
    await eventually(lambda: all(DELETED in str(viewer.pushes(kind)) for kind in ("daily", "season")))
    # As a failover would, this takes the last move back.
    await here.service.store.inventory.rewrite(f"game:{game}", lambda entries: entries[: len(OPENING)])
    (reset,) = await eventually(lambda: watcher.pushes("reset"))
    assert reset["view"]["player"]["name"] == DELETED


async def test_a_deletion_that_is_cut_short_is_finished_by_another_node_or_a_restore(start_node, tmp_path):
    node = await start_node()
    ada, heir = await named(node, *NAMES), await node.player()
    club = (await ada.ok("club.new", name="Guard"))["club"]
    await heir.ok("club.join", club=club["id"], code=club["code"])
    await backed_up(node, tmp_path / "before")

    rewrite, allowed = node.service.store.inventory.rewrite, iter([True])

    async def failing(stream, change):
        if not next(allowed, False):
            raise Unavailable("gone")
        await rewrite(stream, change)

    node.service.store.inventory.rewrite = failing
    await ada.ok("forget", name=NAMES[1])
    assert traces(NAMES, await stored(node)) == list(NAMES)
    assert traces(ada.names, await backed_up(node, tmp_path / "midway")) == []
    await node.stop()

    async def finished(other):
        assert traces(ada.names, await stored(other)) == []
        assert (await other.get(f"/v1/clubs/{club['id']}", heir))["owner"] == heir.player["id"]

    await (survivor := await start_node()).tick()
    await finished(survivor)
    with RedisServer(tmp_path / "standby") as spare:
        standby = await start_node(spare.url)
        await restored(standby, tmp_path / "before")
        await restored(standby, tmp_path / "midway")
        await finished(standby)
        await standby.stop()


async def test_no_file_in_the_data_folder_keeps_a_name(tmp_path):
    folder = tmp_path / "data"

    def files():
        return b"\n".join(path.read_bytes() for path in folder.rglob("*") if path.is_file())

    async def admin(*words):
        command = (*NAPOLEON, "admin", *words, "--data-dir", folder)
        process = await asyncio.create_subprocess_exec(*command, env=clean_environment())
        assert await process.wait() == 0

    with ServerProcess(folder) as server:
        async with Remote(server.url) as remote:
            players = [await named(remote, name) for name in NAMES]
            for player in players:
                await player.command("resign", (await player.new())["id"])
            await admin("archive", "--idle", "0")
            assert traces(NAMES, files()) == list(NAMES)
            await players[0].ok("forget", name=NAMES[0])

            def purged():
                try:
                    return not traces(players[0].names, files())
                except FileNotFoundError:  # Redis has just removed its old file.
                    return False

            await eventually(purged)
    await admin("delete", NAMES[1])
    assert traces([name for player in players for name in player.names], files()) == []
