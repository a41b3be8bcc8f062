"""Releases of formats 1 and 2 listed games that are now for their own players' eyes."""


def _is_public(game, hidden):
    return game["player"]["id"] not in hidden and (game["mode"] != "race" or game["race"])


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
    return recorded | lists | total
