import json
import os
import subprocess
import sys
from importlib.metadata import version

import pytest

from napoleon.cli.arguments import read_link
from tests.support.clients import finish

RECORD = "Variant: der-kleine-napoleon\nDeal: 12196\n\nt7-f2 t2-f3 r2-f3 undo r2-f3 r1-t7\n"


@pytest.fixture
def napoleon(shell):
    return shell.invoke


def test_help_has_examples_and_loads_nothing_heavy():
    script = (
        "import atexit, sys; from napoleon.cli import main; "
        "atexit.register(lambda: print(*sys.modules, file=sys.stderr)); main()"
    )
    result = subprocess.run(
        [sys.executable, "-c", script, "--help"], capture_output=True, text=True, check=True
    )
    assert "Examples:" in result.stdout and "--install-completion" in result.stdout
    assert not {"aiohttp", "asyncio", "textual", "redis", "rich"} & set(result.stderr.split())


def test_version(napoleon):
    assert napoleon("--version").stdout == f"napoleon {version('napoleon-solitaire')}\n"


async def test_the_shell_completes_variants(shell):
    request = {"_NAPOLEON_COMPLETE": "complete_bash", "COMP_WORDS": "napoleon play b", "COMP_CWORD": "2"}
    assert (await shell(env=request))[1].split() == ["bonaparte", "busy-cards"]


@pytest.mark.parametrize(
    "words",
    [
        ("napoleons-square", "12196"),
        ("Napoleon\u2019s Square", "#12,196"),
        ("NAPOLEONS", "square", "12", "196"),
        ("napoleons-square", "#ms12196"),
        ("Napoleons", "Square", "ms12196"),
    ],
)
def test_deal_reads_what_people_type(napoleon, words):
    shown = json.loads(napoleon("deal", *words, "--json").stdout)
    assert (shown["variant"], shown["deal"]) == ("napoleons-square", "12196")
    assert len(shown["piles"]["stock"]) == 55 and "??" not in shown["piles"]["stock"]
    assert f"t1     {' '.join(shown['piles']['t1'])}\n" in napoleon("deal", *words).stdout


def test_verify_and_replay_need_no_server(napoleon, tmp_path):
    (tmp_path / "game.txt").write_text(RECORD, "utf-16")
    assert json.loads(napoleon("verify", "game.txt", "--json").stdout) == {
        "variant": "der-kleine-napoleon",
        "deal": "12196",
        "status": "playing",
        "home": 7,
        "moves": 5,
    }
    assert "playing, 7 of 52 cards home after 5 moves" in napoleon("verify", "-", stdin=RECORD).stdout
    assert "5 undone r2-f3 9H (6 home)\n" in napoleon("replay", "game.txt").stdout


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (("deal", "bonapart", "1"), "did you mean bonaparte?"),
        (("deal", "master", "0"), "not a deal number"),
        (("deal", "master", "five"), "'master five'"),
        (("deal", "5"), "name the variant first"),
        (("play", "little", "corporal"), "did you mean the-little-corporal?"),
        (("daily", "mastre"), "did you mean master?"),
        (("verify", "missing.txt"), "No such file"),
        (("replay", "missing.txt"), "No such file"),
        (("replay", "missing"), "there is no file 'missing', and no server answers"),
        (("verify", "."), "directory"),
        (("verify", "wrong.txt"), "line 5: move 7, t1-f1, is not allowed"),
        (("replay", "wrong.txt"), "line 5: move 7"),
        (("verify", "huge.txt"), "1 MB"),
        (("play", "--server", "ftp://127.0.0.1"), "not a server's address"),
        *(((command,), "Start one with `napoleon serve`") for command in ("play", "daily", "watch", "race")),
        (("export", "abc"), "Start one with `napoleon serve`"),
    ],
)
def test_a_refusal_is_one_line(napoleon, tmp_path, arguments, cause):
    (tmp_path / "wrong.txt").write_text(RECORD + "t1-f1")
    (tmp_path / "huge.txt").touch()
    os.truncate(tmp_path / "huge.txt", 20_000_000)
    result = napoleon(*arguments)
    assert (result.exit_code, result.stdout) == (1, "")
    assert result.stderr.startswith("napoleon: ") and result.stderr.count("\n") == 1
    assert cause in result.stderr


def test_a_link_names_its_server():
    assert read_link("<https://club.example/cards/race/abc/?x=1>", "other") == (
        "https://club.example/cards",
        "abc",
    )
    assert read_link(" abc ", "other") == ("other", "abc")
    assert read_link("(`http://club.example/game/abc`).", None) == ("http://club.example", "abc")


async def test_a_closed_input_is_an_empty_record(shell):
    status, _, err = await finish(await shell.start("verify", "-", preexec_fn=lambda: os.close(0)))
    assert status == 1 and err.startswith("napoleon: line 1: the record is empty")
