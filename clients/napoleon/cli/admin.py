"""`napoleon admin`."""

import typer

admin = typer.Typer(help="Look after a server's players and data.", no_args_is_help=True)
