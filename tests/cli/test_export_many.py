"""`napoleon export --all` and `--player`."""

import json
import os
import pty

from napoleon.client import results
from napoleon.features.compete.results import pages
from tests.support.games import OPENING


async def test_many_games_are_written_with_their_moves_and_times(online, node, clock, monkeypatch):
    monkeypatch.setattr(results, "_EXPORT_PAGE", 6)
    monkeypatch.setattr(pages, "_MOST_MOVES", 2)
    clock.set(clock())
    ada, bea = await node.player(), await node.player()
    await ada.ok("rename", name="Ада")
    shared = (await ada.new())["id"]
    await bea.ok("table.join", game=shared, code=(await ada.ok("table.open", game=shared))["code"])
    for wire, move in ((bea, OPENING[0]), (ada, "undo")):
        clock.advance(1.5)
        await wire.ok("watch", game=shared)
        await wire.play(shared, move)
    await ada.command("resign", shared)
    await ada.new()
    clock.advance(1)
    own = [shared]
    for number in range(14):  # All end at one time, and every other is untouched.
        own.append(game := (await ada.new())["id"])
        await ada.play(game, *OPENING[: number % 2])
        await ada.command("resign", game)

    async def export(*arguments):
        status, out, err = await online.quick("export", *arguments)
        assert (status, err) == (0, "") and out.isascii()
        return [json.loads(line) for line in out.splitlines()]

    first, *_ = games = await export("--all")
    assert sorted(game["id"] for game in games) == sorted(own)
    assert (first["player"]["name"], first["deal"], first["status"]) == ("Ада", "12196", "resigned")
    assert (first["played"], first["times"]) == ([OPENING[0], "undo"], [1500, 3000])
    assert first["by"] == [bea.player["id"], ada.player["id"]]
    assert sorted(await export("--player", ada.player["id"]), key=games.index) == games
    assert await export("--player", f"{node.url}/player/{bea.player['id']}") == [first]

    file = online.folder / "games.jsonl"
    file.write_text("earlier")
    for wrong in ([], ["--all", shared], ["--player", ""], ["--player", "nobody"], ["--player", "me"]):
        status, _, err = await online.quick("export", *wrong, "-o", str(file))
        assert status and err and file.read_text() == "earlier"

    screen, terminal = pty.openpty()
    process = await online.start("export", "--all", "-o", file, stderr=terminal, env={"TERM": "xterm"})
    os.close(terminal)
    assert await process.wait() == 0
    assert b"15/15" in os.read(screen, 65536)
    os.close(screen)
    assert [json.loads(line) for line in file.read_text().splitlines()] == games
    assert not list(online.folder.glob("*.part"))
