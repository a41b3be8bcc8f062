"""Releases of formats 1 and 2 listed games that are now for their own players' eyes, and untouched deals."""

from copy import deepcopy


def _is_public(game, hidden):
    return game["player"]["id"] not in hidden and (game["mode"] != "race" or game["race"])


def without_untouched(recorded):
    """A recorded profile or live list, less the deals that were only looked at."""
    if not isinstance(recorded, dict) or "total" in recorded:  # An export has them still.
        return recorded
    recorded = deepcopy(recorded)
    for games in (recorded.get(name, []) for name in ("history", "resumable", "games")):
        for game in [g for g in games if g["mode"] == "casual" and not (g["moves"] or g["hinted"])]:
            games.remove(game)
            if "statistics" in recorded and not game.get("ghost"):
                figures = recorded["statistics"][game["variant"]]
                figures["played"] -= 1
                if not (figures["played"] or figures["hinted"]["played"]):
                    del recorded["statistics"][game["variant"]]
    return recorded


def as_listed_now(recorded, hidden):
    """A recorded answer, less the games of private races and of the `hidden` players."""
    if not isinstance(recorded, dict):
        return recorded
    lists = {
        name: [game for game in recorded[name] if _is_public(game, hidden)]
        for name in ("history", "resumable", "results", "games")
        if name in recorded
    }
    total = {"total": len(lists["games"])} if "games" in lists and "total" in recorded else {}
    return without_untouched(recorded | lists | total)
