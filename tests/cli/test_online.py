"""The real command against a real server, through pipes and on a pseudo-terminal."""

import asyncio
import json
import os
import re
import stat

import pytest

from napoleon.client import connect
from tests.support.clients import end_countdown, finish
from tests.support.games import KLEINE, OPENING, plant_daily, winning_line
from tests.support.waiting import eventually


async def test_play_by_pipe_then_export_verify_and_replay(online):
    typed = "\ufeffT7 \u2013 F2, 2. t2-f3 ; good\r\n\r\nt1-r1 r2-f3\nundo redo\nbanana\nlegal rules\nresign\n"
    status, out, err = await online("play", "Der", "kleine", "Napoleon", "12,196", stdin=typed.encode())
    assert re.findall(r"^\d+ .*", out, re.M) == [
        "2 moved t7-f2 8S (5 home)",
        "3 moved t2-f3 8H (6 home)",
        "4 undone t2-f3 8H (5 home)",
        "5 moved t2-f3 8H (6 home)",
        "6 ended resigned (6 home)",
    ]
    assert "r2-f3 " in out and "Bring all 52 cards" in out and out.endswith("resigned: 6 home, 3 moves\n")
    assert status == 1
    assert re.fullmatch(r"line 3: no card may be put on the reserve\nline 5: 'banana' is not a move.*\n", err)

    game = re.match(r"game (\w+)", out)[1]
    assert await online.quick("export", game, "-o", "game.txt") == (0, "", "")
    verdict = json.loads((await online.quick("verify", "game.txt", "--json"))[1])
    assert (verdict["status"], verdict["home"], verdict["moves"]) == ("resigned", 6, 3)
    assert "4 undone t2-f3 8H (5 home)" in (await online.quick("replay", game))[1]


@pytest.mark.parametrize(
    ("encoding", "end"), [("cp1252", "\r"), ("utf-16", "\r\n"), ("utf-16-be", "\n"), ("utf-32", "\n")]
)
async def test_piped_moves_read_the_same_however_they_were_saved(online, encoding, end):
    typed = f"t7\u2013f2 ; très bien{end}{end}t2\xa0\u2013 f3{end}banana"
    status, out, err = await online("play", KLEINE, "12196", stdin=typed.encode(encoding))
    assert out.endswith("playing: 6 home, 2 moves\n")
    assert status == 1 and err.startswith("line 4: 'banana'")


async def test_piped_input_that_is_not_text_is_refused(online):
    status, _, err = await online("play", KLEINE, "12196", stdin=b"\x89PNG\r\n\x1a\n" + bytes(40))
    assert status == 1 and "not plain text" in err


async def test_a_link_alone_resumes_a_game(online, node):
    game = re.match(r"game (\w+)", (await online("play", KLEINE, "12196", stdin=b"t7-f2"))[1])[1]
    _, out, _ = await online("play", f"{node.url}/game/{game}", stdin=b"t2-f3")
    assert out.endswith("playing: 6 home, 2 moves\n")


@pytest.mark.skipif(not os.path.exists("/dev/full"), reason="needs a full disk")
async def test_a_full_disk_is_one_line(online, node):
    async with connect(node.url) as client:
        game = await client.new(KLEINE)
    status, _, err = await online.quick("export", game.id, "-o", "/dev/full")
    assert status == 1 and re.fullmatch(r"napoleon: .*No space left on device\n", err)


async def test_the_daily_resumes_and_ends_in_the_standings(online, node):
    await plant_daily(node, number=1)
    first, *rest = winning_line()
    assert (await online("daily", KLEINE, stdin=first.encode()))[1].endswith("1 move\n")
    status, out, err = await online("daily", KLEINE, stdin=" ".join(rest).encode("utf-16"))
    assert (status, err) == (0, "")
    assert "ended won (52 home)" in out and "you: won, 52 home, rank 1" in out


async def test_watch_follows_a_link_until_the_game_ends(shell, node):
    async with connect(node.url) as client:
        await client.rename("名前 [b]")
        game = await client.new(KLEINE, 12196)
        watching = await shell.start("watch", f"{node.url}/game/{game.id}", env={"PYTHONIOENCODING": "ascii"})
        assert (await watching.stdout.readline()).endswith(b"played by \\u540d\\u524d [b]\n")
        await game.move(OPENING[0])
        await game.resign()
    status, out, err = await finish(watching)
    assert (status, err) == (0, "")
    assert out.splitlines()[-3:] == [
        "2 moved t7-f2 8S (5 home)",
        "3 ended resigned (5 home)",
        "resigned: 5 home, 1 move",
    ]
    assert not (shell.folder / "config").exists()


async def test_a_race_between_two_pipes(online, node):
    host = await online.start("race", KLEINE, "12196", "--seconds", "60")
    link = re.search(r"http[^`]+", (await host.stdout.readline()).decode())[0]
    async with connect(node.url, anonymous=True) as spectator:
        race = await spectator.watch_race(link.rpartition("/")[2])
        results = asyncio.gather(
            finish(host, b"start\nt7-f2\nresign\n"),
            online(
                "race",
                link,
                stdin=b"t7-f2 t2-f3 resign",
                env={"XDG_CONFIG_HOME": str(online.folder / "guest")},
            ),
        )
        await end_countdown(node, race)
        for status, out, err in await results:
            assert (status, err) == (0, "")
            assert re.search(r"race finished\n1\. .*: 6 home, 2 moves.*\n2\. .*: 5 home, 1 move", out)
    assert "did you mean bonaparte?" in (await online.quick("race", "bonapart"))[2]


@pytest.mark.skipif(os.name != "posix", reason="file modes")
async def test_the_token_is_kept_privately_for_each_server(shell, start_node):
    node = await start_node(invite="sesame")
    shell.env["NAPOLEON_SERVER"] = node.url
    assert "--invite CODE" in (await shell.quick("whoami"))[2]
    first = await shell.quick("whoami", "--invite", "sesame", "--name", "Zoë")
    (path,) = shell.folder.rglob("tokens/*")
    assert first[1].startswith("Zoë, player ") and str(node.port) in path.name
    assert [stat.S_IMODE(p.stat().st_mode) for p in (path, path.parent)] == [0o600, 0o700]

    token = path.read_bytes()
    path.write_text("worn out")
    status, _, err = await shell.quick("play", KLEINE)
    assert (status, "whoami --new" in err, path.read_text()) == (1, True, "worn out")
    assert await shell.quick("whoami", "--token", "-", stdin=token) == first
    assert (path.read_bytes(), path.with_name(path.name + ".old").read_text()) == (token, "worn out\n")


@pytest.mark.parametrize("no_color", [False, True])
async def test_on_a_terminal_it_fills_the_screen_and_honours_no_color(online, no_color):
    pty = pytest.importorskip("pty")
    keyboard, tty = pty.openpty()
    online.env.pop("NO_COLOR", None)
    env = {"TERM": "xterm-256color", "COLUMNS": "80", "LINES": "24"} | ({"NO_COLOR": "1"} if no_color else {})
    shown, loop = bytearray(), asyncio.get_running_loop()
    loop.add_reader(keyboard, lambda: shown.extend(os.read(keyboard, 65536)))
    try:
        process = await online.start("play", KLEINE, "12196", env=env, stdin=tty, stdout=tty, stderr=tty)
        for awaited, keys in [
            ("4/52 home", b"7"),
            ("▸j·f2", b"j"),
            ("5/52 home", b"q"),
            ("play --game", b""),
        ]:
            await eventually(lambda awaited=awaited: awaited.encode() in shown)
            os.write(keyboard, keys)
        assert await process.wait() == 0
    finally:
        loop.remove_reader(keyboard)
        os.close(keyboard)
        os.close(tty)
    codes = {int(code) for style in re.findall(rb"\x1b\[([\d;]+)m", shown) for code in style.split(b";")}
    assert (codes <= {0, 1, 2, 3, 4, 7, 39, 49}) == no_color
