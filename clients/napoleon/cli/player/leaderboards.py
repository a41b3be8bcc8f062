"""`napoleon season` and `napoleon club`, and the options of every command that prints a leaderboard."""

from typing import Annotated

import typer

from napoleon.rules import parse_variant

from ..arguments import AsJson, Form, Invite, Plain, Server, Wanted, complete_variant

AsCsv = Annotated[bool, typer.Option("--csv", help="Print the whole table for a spreadsheet.")]
InClub = Annotated[
    str | None, typer.Option(metavar="CLUB", help="Rank only this club's members: its name, id or link.")
]
Page = Annotated[int | None, typer.Option(min=1, max=10**6, help="Only print this page of the table.")]


def form_of(as_json: bool, as_csv: bool, page: int | None = None) -> Form:
    if as_json + as_csv + bool(page) > 1:
        raise typer.BadParameter("--json and --csv each print the whole table, so give one, and no --page")
    return "json" if as_json else "csv" if as_csv else None


def season(
    season: Annotated[
        str, typer.Argument(metavar="[SEASON]", help="week, month, or one such as 2026-W52 or 2026-12.")
    ] = "week",
    variant: Annotated[
        str | None,
        typer.Option(
            help="Count only this variant, or only the `featured` deals.", autocompletion=complete_variant
        ),
    ] = None,
    club: InClub = None,
    bots: Annotated[bool, typer.Option("--bots", help="Show the bots' table.")] = False,
    page: Page = None,
    as_json: AsJson = False,
    as_csv: AsCsv = False,
    server: Server = None,
    plain: Plain = False,
) -> None:
    """See the points of a week's or a month's dailies."""
    form = form_of(as_json, as_csv, page)
    if variant is not None:
        variant = "featured" if variant.strip().lower() == "featured" else parse_variant(variant).id

    from . import ranking, running

    running.run(ranking.season(season, variant, Wanted(server, club, bots, page, form, plain)))


def club(
    words: Annotated[
        list[str] | None,
        typer.Argument(
            metavar="[CLUB]", help="A name, an id or a link; an invitation joins. Without it, your clubs."
        ),
    ] = None,
    new: Annotated[bool, typer.Option("--new", help="Found a club with this name.")] = False,
    leave: Annotated[bool, typer.Option("--leave", help="Leave the club.")] = False,
    as_json: AsJson = False,
    server: Server = None,
    invite: Invite = None,
    plain: Plain = False,
) -> None:
    """Found, join, see or leave a club."""
    if (new and leave) or ((new or leave) and not words):
        raise typer.BadParameter("give one of --new and --leave, and name the club")

    from . import ranking, running

    named = " ".join(words or [])
    running.run(ranking.club(server, invite, named, new, leave, as_json, plain))
