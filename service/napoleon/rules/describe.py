"""A variant in words and as plain data, from which a client can draw it and judge its moves."""

from typing import Any

from .cards import SUITS
from .guides import guide
from .variants import Kind, Variant


def rules_text(variant: Variant) -> list[str]:
    """The rules, a sentence or two a line."""
    lines = [f"Bring all {variant.cards} cards to the foundations. {_foundations(variant)}"]
    if variant.runs:
        lines.append("Rows build down in suit. A run in suit, or its upper part, moves between rows as one.")
    else:
        corner = "king and ace are neighbours" if variant.rows_wrap else "king and ace are not neighbours"
        lines.append(f"Move one card at a time. Rows build up or down in suit; {corner}.")
    lines.append("An empty row takes any card.")
    if variant.reserves:
        lines.append("The two reserves give their top cards and take none.")
    if variant.heap:
        lines.append(
            "The heap takes any number of cards from the rows. "
            "Its top card goes only to a foundation or an empty row."
        )
    if variant.locks:
        conditions = {lock.condition for lock in variant.locks}
        own = "its own reserve is empty" if variant.reserves else "both of its rows are empty"
        lines.append(
            "A cell holds one card, which may enter at any time but cannot leave until "
            f"{own if len(conditions) > 1 else conditions.pop()}."
        )
    if variant.stock:
        lines.append(
            "The stock turns one card at a time onto the waste, whose top card is in play. No redeal."
        )
    return lines


def _foundations(variant: Variant) -> str:
    if variant.chooses_direction:
        return (
            "The first card you play there, one rank up or down in suit, sets the direction of all four. "
            "They wrap between king and ace, and keep their cards."
        )
    if any(foundation.builds == "down" for foundation in variant.foundations):
        return "Four build up in suit from the ace and four down from the king. A top card may come back."
    return "They build in suit from ace to king. A top card may come back."


def describe(variant: Variant) -> dict[str, Any]:
    names, known = variant.pile_names, guide(variant)
    return {
        "id": variant.id,
        "name": variant.name,
        "layout": variant.layout,
        "decks": variant.decks,
        "cards": variant.cards,
        "piles": {name: kind.value for name, kind in variant.pile_kinds.items()},
        "foundations": {
            names[index]: {"suit": SUITS[foundation.suit], "builds": foundation.builds}
            for index, foundation in zip(variant.indexes(Kind.FOUNDATION), variant.foundations, strict=True)
        },
        "locks": {
            lock.cell: {"piles": list(lock.piles), "until": lock.until, "condition": lock.condition}
            for lock in variant.locks
        },
        "row_steps": list(variant.row_steps),
        "rows_wrap": variant.rows_wrap,
        "runs": variant.runs,
        "safe_moves": variant.safe_moves,
        "rules": rules_text(variant),
        "guide": {**known._asdict(), "strategy": list(known.strategy)} if known else None,
    }
