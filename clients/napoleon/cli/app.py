"""The commands of `napoleon`, gathered into one Typer app."""

from typing import Annotated, Any

import typer
from typer.core import TyperGroup

from napoleon.rules import RulesError

from .admin import admin
from .serve import serve
from .solve import solve


class _Commands(TyperGroup):
    def invoke(self, ctx: Any) -> Any:
        try:
            return super().invoke(ctx)
        except RulesError as error:
            typer.echo(f"napoleon: {error}", err=True)
            raise typer.Exit(1) from None


app = typer.Typer(
    cls=_Commands,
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


app.command()(serve)
app.command()(solve)
app.add_typer(admin, name="admin")
