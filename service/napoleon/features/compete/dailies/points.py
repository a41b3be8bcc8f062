"""What an attempt earns, and which daily is the deal of the day. Past seasons rely on both for good."""

from datetime import date

from napoleon.rules import Variant

FEATURED = "featured"
"""Stands for the deal of the day, where a variant is asked for."""
WINNING_POINTS = 50
"""A win earns at least this, and any other attempt less."""

# Spelt out, so that a new variant does not change which deals were featured. Like games are kept apart.
_ROTATION = (
    "napoleons-square",
    "der-kleine-napoleon",
    "bonaparte",
    "napoleon",
    "busy-cards",
    "der-freie-napoleon",
    "the-little-corporal",
    "free-napoleon",
    "master",
)


def featured(day: date) -> str:
    return _ROTATION[day.toordinal() % len(_ROTATION)]


def points(variant: Variant, home: int, moves: int, par: int) -> int:
    """For an attempt at its best point. `par` matters only to a win."""
    if home == variant.cards:
        return WINNING_POINTS + 50 * min(par, moves) // moves
    dealt = len(variant.foundations) if variant.foundations_dealt else 0
    return WINNING_POINTS * (home - dealt) // (variant.cards - dealt)
