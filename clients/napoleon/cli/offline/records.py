"""`napoleon deal` and `verify`."""

import json
from typing import Annotated

import typer

from napoleon import rules

from ..arguments import (
    AsJson,
    complete_variant,
    read_input,
    variant_and_deal,
)


def deal(
    words: Annotated[
        list[str],
        typer.Argument(
            metavar="VARIANT NUMBER",
            help="A variant's id or name, and a deal.",
            autocompletion=complete_variant,
        ),
    ],
    as_json: AsJson = False,
) -> None:
    """Print a deal's opening board, stock included."""
    variant, number = variant_and_deal(words)
    if number is None:
        raise typer.BadParameter("give a deal number after the variant")
    position = rules.deal(variant, number)
    piles = position.to_names()
    if as_json:
        print(json.dumps({"variant": variant.id, "deal": str(number), "piles": piles}))
        return
    print(f"{variant.name}, deal {number}; the last card of a pile is in play")
    width = max(map(len, piles))
    for pile, cards in piles.items():
        print(f"{pile:<{width}}  {' '.join(cards) or '--'}{' (locked)' if pile in position.locked else ''}")


def verify(
    file: Annotated[str, typer.Argument(metavar="FILE", help="A record, or - for standard input.")],
    as_json: AsJson = False,
) -> None:
    """Check a record move by move. Needs no server."""
    from napoleon.rules.records import read_record

    record = read_record(read_input(file))
    game, variant = record.game, record.variant
    if as_json:
        result = {"status": game.status, "home": game.position.home, "moves": game.moves}
        print(json.dumps({"variant": variant.id, "deal": str(record.deal), **result}))
    else:
        print(
            f"{variant.name}, deal {record.deal}: {game.status}, "
            f"{game.position.home} of {variant.cards} cards "
            f"home after {game.moves} move{'s' * (game.moves != 1)}{', with hints' * game.hinted}"
        )
