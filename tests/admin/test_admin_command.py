"""`napoleon admin` as a host types it."""

import asyncio
import json
import os
import pty
import re
import subprocess

import pytest
from typer.testing import CliRunner

from napoleon.cli.app import app
from napoleon.store.redis.keys import stream_key
from tests.support.compatibility.club import DAY
from tests.support.compatibility.fixture import BACKUP, CLUB
from tests.support.games import KLEINE, OPENING
from tests.support.nodes import LocalNode, Remote
from tests.support.servers import NAPOLEON, ServerProcess, clean_environment
from tests.support.waiting import eventually

ADA = CLUB["players"]["Ada"]


@pytest.fixture
def admin(storage):
    def run(*words, status=0, url=storage.url):
        environment = {"NAPOLEON_REDIS_URL": url, "NAPOLEON_DATA_DIR": None}
        result = CliRunner().invoke(app, ["admin", *map(str, words)], env=environment, catch_exceptions=False)
        assert result.exit_code == status, result.output
        return result

    run("restore", BACKUP)
    return run


def test_players_are_listed_and_found(admin):
    assert [line[16:] for line in admin("players").stdout.splitlines()] == [
        "               Ada",
        "  bot          Robot",
        "       banned  Sorry",
        "               Жозефина",
    ]
    assert json.loads(admin("players", "ЖОЗ", "--json").stdout)["players"] == [
        {"id": CLUB["players"]["Жозефина"], "name": "Жозефина", "bot": False, "banned": False}
    ]
    assert admin("players", ADA[:9]).stdout.startswith(ADA)


def test_an_audit_finds_a_repeated_line_that_an_earlier_release_ranked(admin):
    admin("unban", "Sorry")
    admin("unvoid", CLUB["games"]["voided"])
    own = {each["game"]: each for each in json.loads(admin("audit", DAY, "--json").stdout)}[
        CLUB["games"]["won"]
    ]
    assert own["signals"]["same_line_as"] == CLUB["games"]["voided"] and not own["held"]
    assert f"repeats {CLUB['games']['voided']}" in admin("audit", DAY[:7]).stdout
    assert "not held" in admin("release", CLUB["games"]["voided"], status=1).stderr


def test_a_player_is_given_by_name_id_or_link(admin):
    assert admin("rename", " ada ", "[bold]Countess").stdout == f"Ada ({ADA}) is now [bold]Countess.\n"
    assert "is banned" in admin("ban", ADA).stdout
    assert "already" in admin("ban", "[bold]countess").stdout
    assert "may play again" in admin("unban", f"http://localhost:8080/player/{ADA}").stdout
    admin("rename", "Robot", ADA)
    assert "Countess" in admin("ban", ADA).stdout


@pytest.mark.parametrize(
    ("words", "reason"),
    [
        (("ban", "Cheat"), "no player has the id or name"),
        (("token", "\x1b[2J\udcff"), "no player has the id or name"),
        (("rename", "Ada", "robot"), "another player has that name"),
        (("rename", "Ada", "a\nb"), "control characters"),
        (("void", "nothing"), "no such game"),
        (("backup", BACKUP), "--force"),
        (("backup", BACKUP.parent, "--force"), "not a file"),
        (("backup", BACKUP.parent / "no" / "file"), "no folder"),
        (("restore", BACKUP.parent / "missing"), "No such file"),
        (("restore", __file__), "not a Napoleon backup"),
    ],
)
def test_a_mistake_gets_one_line(admin, words, reason):
    [line] = admin(*words, status=1).stderr.splitlines()
    assert line.startswith("napoleon: ") and reason in line and "\x1b" not in line


def test_check_names_damage_and_fails(admin, storage):
    assert "all are sound" in admin("check").stdout
    storage.client.xdel(stream_key(stream := f"game:{CLUB['games']['won']}"), "2-0")
    named, summary = admin("check", status=1).stdout.splitlines()
    assert named.startswith(stream) and summary.endswith("1 damaged.")


def test_only_a_sound_restore_makes_a_folder(admin, tmp_path):
    folder = tmp_path / "typo"
    (cut := tmp_path / "cut").write_bytes(BACKUP.read_bytes()[:-20])
    for words in (["check"], ["rebuild"], ["players"], ["backup", tmp_path / "b"]):
        assert "no Napoleon data" in admin(*words, "--data-dir", folder, status=1, url=None).stderr
    assert "cut short" in admin("restore", cut, "--data-dir", folder, status=1, url=None).stderr
    assert list(tmp_path.iterdir()) == [cut]


def test_a_restore_from_a_pipe_shows_progress_on_a_terminal(storage):
    ours, theirs = pty.openpty()
    command = [*NAPOLEON, "admin", "restore", "-", "--redis-url", storage.url]
    streams = {"stdin": subprocess.PIPE, "stdout": theirs, "stderr": theirs}
    with subprocess.Popen(command, env=clean_environment(TERM="xterm"), **streams) as process:
        os.close(theirs)
        process.stdin.write(BACKUP.read_bytes())
        process.stdin.close()
        shown = b""
        while b"Restored" not in shown:
            shown += os.read(ours, 65536)
    os.close(ours)
    assert process.returncode == 0
    assert b"Restoring" in shown and b"Projecting" in shown and b"100%" in shown


def test_a_folder_is_looked_after_with_and_without_its_server(admin, tmp_path):
    folder = tmp_path / "data"

    def on_folder(*words):
        return admin(*words, "--data-dir", folder, url=None).stdout.strip()

    async def connect(url):
        return Remote(url)

    on_folder("restore", BACKUP)
    with ServerProcess(folder) as server, asyncio.Runner() as loop:
        remote = loop.run(connect(server.url))
        ada = loop.run(remote.player(token=CLUB["tokens"]["Ada"]))
        token = on_folder("token", "Ada")
        loop.run(eventually(ada.reader.done))
        assert ada.socket.close_code == 1008
        ada = loop.run(remote.player(token=token))
        loop.run(ada.ok("move", game=CLUB["games"]["open"], seq=5, move=OPENING[-1]))

        on_folder("void", f"{server.url}/game/{CLUB['games']['won']}")
        table = loop.run(remote.get(f"/v1/daily/{KLEINE}/{DAY}"))
        assert [(e["rank"], e["player"]["name"]) for e in table["standings"]] == [(1, "Жозефина")]
        on_folder("backup", tmp_path / "b")
        loop.run(remote.close())
    assert on_folder("restore", tmp_path / "b").startswith("Restored 0 streams")


def test_projections_are_listed_and_rebuilt_by_name(admin, storage):
    assert re.search(r"^standings +version 1 +game +ready$", admin("projections").stdout, re.M)
    before = set(storage.client.keys("*:view:*"))
    assert admin("rebuild", "days").stdout.startswith("Rebuilt")
    replaced = before - set(storage.client.keys("*:view:*"))
    assert replaced and all(b":view:days:" in key for key in replaced)


def test_invites_are_made_listed_and_withdrawn(admin, storage, tmp_path):
    made = admin("invite", "--count", 3, "--note", "4b", "--public-url", "https://example.org/cards/")
    links = made.stdout.splitlines()
    assert {link.partition("=")[0] for link in links} == {"https://example.org/cards/?invite"}
    used, withdrawn, _ = (link.partition("=")[2] for link in links)
    admin("uninvite", links[1])
    admin("invite", "--note", "two\nlines", status=1)

    async def join(url):
        async with Remote(url) as remote:
            wire = await remote.connect()
            assert await wire.error("hello") == await wire.error("hello", invite=withdrawn) == "unauthorized"
            assert await wire.error("hello", invite=used, bot=True) == "forbidden"
            return (await wire.hello(invite=used)).player

    with ServerProcess(tmp_path, "--redis-url", storage.url, "--invite-only", "--no-bots") as server:
        player = asyncio.run(join(server.url))
    rows = {line.split()[2]: line for line in admin("invites").stdout.splitlines()}
    assert rows.keys() == {"used", "withdrawn", "unused"}
    assert rows["used"].startswith(player["id"]) and rows["used"].endswith(f"4b  ({player['name']})")
    assert "has used" in admin("uninvite", used, status=1).output
    admin("uninvite", rows["unused"].split()[0])
    assert "unused" not in admin("invites").stdout
    admin("check")


def test_a_new_token_comes_with_a_link_and_a_deleted_player_is_no_longer_listed(admin):
    result = admin("token", "Ada", "--public-url", "https://example.org/cards/")
    assert f"https://example.org/cards/profile#token={result.stdout}" in result.stderr
    for who in ("Ada", ADA):
        assert admin("delete", who).stdout == f"Player {ADA} is deleted.\n"
    assert ADA not in admin("players").stdout
    assert "has been deleted" in admin("token", ADA, status=1).stderr
    admin("restore", BACKUP)
    admin("delete", "Ada", status=1)
    admin("check")


def test_the_host_finds_renames_and_closes_a_club(admin, storage, clock):
    async def found(*names):
        node = await LocalNode(storage.url, clock).start()
        try:
            owner = await node.player()
            return [(await owner.ok("club.new", name=name))["club"] for name in names]
        finally:
            await node.stop()

    first, second = asyncio.run(found("Rude Word", "rude w0rd"))
    assert f"{first['id']}  owner {first['owner']}  members 1    Rude Word" in admin("clubs", "RUDE").stdout
    assert second["id"] in admin("close-club", "Rude Word", status=1).stderr
    assert "no open club" in admin("close-club", "Rude", status=1).stderr
    assert "control characters" in admin("rename-club", first["id"], "a\nb", status=1).stderr
    admin("rename-club", f"http://localhost:8080/club/{first['id']}#code={first['code']}", "Guard")
    assert admin("close-club", "guard").stdout == f"Guard ({first['id']}) is closed.\n"
    assert [line[:16] for line in admin("clubs").stdout.splitlines()] == [second["id"]]
