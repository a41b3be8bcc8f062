"""`napoleon account`: your devices and your data."""

from pathlib import Path
from typing import Annotated

import typer

from ..arguments import Server

account = typer.Typer(help="Add a device, download your data, or delete your player.", no_args_is_help=True)


@account.command()
def pair(server: Server = None) -> None:
    """Show a code that signs another device in as you."""
    from . import identifying, running

    running.run(identifying.pair(server))


@account.command()
def join(
    code: Annotated[list[str], typer.Argument(metavar="CODE", help="Another device's code, or its link.")],
    server: Server = None,
) -> None:
    """Become the player of another device."""
    from . import identifying, running

    site, linked, rest = "".join(code).rpartition("/profile#pair=")
    running.run(identifying.join(site if linked else server, rest))


@account.command()
def devices(
    clear: Annotated[bool, typer.Option("--clear", help="Sign out every device but this one.")] = False,
    server: Server = None,
) -> None:
    """List your devices."""
    from . import identifying, running

    running.run(identifying.devices(server, clear))


@account.command()
def export(
    file: Annotated[Path, typer.Argument(metavar="FILE", dir_okay=False, help="The zip file to write.")],
    server: Server = None,
) -> None:
    """Download everything about you."""
    from . import identifying, running

    if not file.parent.is_dir():
        raise typer.BadParameter(f"there is no folder {file.parent}")
    running.run(identifying.export(server, file))


@account.command()
def delete(
    name: Annotated[str, typer.Argument(metavar="NAME", help="Your present name, to confirm.")],
    server: Server = None,
) -> None:
    """Delete your player for good. Your games stay, under no name."""
    from . import identifying, running

    running.run(identifying.delete(server, name))
