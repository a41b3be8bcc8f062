import json
from functools import reduce

import pytest
import typer
from typer.testing import CliRunner

from napoleon.cli.offline.solve import solve
from napoleon.rules import VARIANTS, NotationError, deal, play


def run(*args, **env):
    app = typer.Typer()
    app.command()(solve)
    return CliRunner().invoke(app, args, env=env)


def test_json_has_one_object_a_deal_even_with_the_bar_showing():
    result = run("Der kleine Napoleon", "#1", "41", "--json", TTY_COMPATIBLE="1", TERM="xterm")
    won, lost = map(json.loads, result.stdout.splitlines())
    assert won.keys() == {"deal", "verdict", "line", "seconds"}
    assert reduce(play, won["line"], deal(VARIANTS["der-kleine-napoleon"], 1)).won
    assert (lost["deal"], lost["verdict"], lost["line"]) == ("41", "lost", [])
    assert "2/2" in result.stderr


def test_text_has_one_line_a_deal_and_no_bar_in_a_pipe():
    result = run("der-kleine-napoleon", "1", "41", TTY_COMPATIBLE="0")
    won, lost = result.stdout.splitlines()
    assert won.startswith("Deal 1: winnable in")
    assert lost.startswith("Deal 41: lost")
    assert result.stderr == ""
    assert run("busy-cards", "1", "--seconds", "1e-9").stdout.startswith("Deal 1: unknown")


def test_a_bad_number_is_refused_before_any_search():
    result = run("master", "1", "twelve")
    assert isinstance(result.exception, NotationError)
    assert result.stdout == ""


@pytest.mark.parametrize("seconds", ["0", "-1", "nan", "inf", "soon"])
def test_a_bad_time_limit_is_a_usage_error(seconds):
    assert run("master", "1", "--seconds", seconds).exit_code == 2


def test_shortest_prints_the_same_fields_with_a_shorter_line():
    arguments = "der-kleine-napoleon", "6002", "--json", "--seconds", "1.5"
    quick, short = (json.loads(run(*arguments, *flag).stdout) for flag in ((), ("--shortest",)))
    assert short.keys() == quick.keys()
    assert len(short["line"]) < len(quick["line"])
    assert reduce(play, short["line"], deal(VARIANTS["der-kleine-napoleon"], 6002)).won
