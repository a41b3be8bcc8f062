"""The commands of `napoleon`, gathered into one Typer app."""

import io
import sys
from typing import Annotated, Any, NoReturn

import typer
from typer.core import TyperGroup

from napoleon.rules import RulesError

from .admin.commands import admin
from .admin.serve import refuse_windows, serve
from .offline.records import deal, verify
from .offline.solve import solve
from .player.account import account
from .player.leaderboards import club, season
from .player.play import daily, play, watch, whoami
from .player.puzzle import puzzle
from .player.race import match, race
from .player.records import export, replay, review

_EXAMPLES = """\b
Examples:
  napoleon serve                        run a server on this machine
  napoleon play                         choose a game in the lobby
  napoleon play der-kleine-napoleon 12196
  napoleon daily napoleons-square       take today's challenge
  napoleon race bonaparte               open a race, and get a link to share
  napoleon season month --csv           print this month's table for a spreadsheet
  napoleon export GAME -o game.txt      save a game as text
  napoleon verify game.txt              check it, with no server
  napoleon review game.txt              find the move that lost it
"""


def _fail(message: str) -> NoReturn:
    typer.echo(f"napoleon: {message}", err=True)
    raise typer.Exit(1) from None


class _Commands(TyperGroup):
    def invoke(self, ctx: Any) -> Any:
        if isinstance(sys.stdout, io.TextIOWrapper):
            # A name in any script must not stop a pipe whose encoding lacks it.
            sys.stdout.reconfigure(errors="backslashreplace")
        try:
            result = super().invoke(ctx)
            if sys.stdout:
                sys.stdout.flush()
            return result
        except BrokenPipeError:
            raise
        except RulesError as error:
            _fail(str(error))
        except OSError as error:
            _fail(str(error) if error.filename is None else f"{error.filename!r}: {error.strerror}")


app = typer.Typer(
    cls=_Commands,
    epilog=_EXAMPLES,
    no_args_is_help=True,
    rich_markup_mode=None,
    pretty_exceptions_enable=False,
    context_settings={"help_option_names": ["-h", "--help"]},
)


def _show_version(wanted: bool) -> None:
    if wanted:
        from importlib.metadata import version

        typer.echo(f"napoleon {version('napoleon-solitaire')}")
        raise typer.Exit


@app.callback()
def _napoleon(
    version: Annotated[
        bool, typer.Option("--version", callback=_show_version, is_eager=True, help="Show the version.")
    ] = False,
) -> None:
    """Play, watch and compete at Napoleon's Square and the eight Napoleon-type solitaire games."""


# Each option of `serve` is also read from NAPOLEON_ and its name.
app.command(context_settings={"auto_envvar_prefix": "NAPOLEON"})(serve)
for command in (
    play,
    daily,
    watch,
    race,
    match,
    puzzle,
    season,
    club,
    whoami,
    deal,
    solve,
    export,
    verify,
    replay,
    review,
):
    app.command()(command)
app.add_typer(account, name="account")
app.add_typer(admin, name="admin", callback=refuse_windows)
