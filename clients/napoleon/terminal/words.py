"""Wording for the full screen and for line by line. `safe` keeps others' text from steering a terminal."""

import unicodedata
from datetime import datetime

from msgspec.structs import replace

from napoleon.client import DailySummary, Entry, Player, RaceState, Today, VariantInfo
from napoleon.protocol.limits import DEFAULT_PAGE

# Joiners shape Persian, Indic scripts and emoji; the other format characters can reorder a line.
_JOINERS = "\u200c\u200d"
_UNSAFE = ("Cc", "Cf", "Cs", "Zl", "Zp")
VEILED = "The cards stay veiled until you have won this deal, or its contest has closed."
SEEKING = "Looking for an opponent… The race is rated, and whoever resigns first or walks away loses."
PAR_NOTE = "the best known, not a proven minimum"


def safe(text: str) -> str:
    """One line that no terminal takes for a command."""
    return "".join(
        "\ufffd" if unicodedata.category(char) in _UNSAFE and char not in _JOINERS else char for char in text
    )


def name(player: Player) -> str:
    return safe(player.name) + (" (house bot)" if player.house else " (bot)" if player.bot else "")


def clock(ms: int) -> str:
    minutes, seconds = divmod(max(ms, 0) // 1000, 60)
    return f"{minutes // 60}:{minutes % 60:02}:{seconds:02}" if minutes >= 60 else f"{minutes}:{seconds:02}"


def count(number: int, noun: str) -> str:
    return f"{number} {noun}{'' if number == 1 else 's'}"


def sentence(message: str) -> str:
    return safe(message[:1].upper() + message[1:]).rstrip(".") + "."


POINTS = (
    "A day's best attempt scores up to 50 for cards home, or 50 to 100 for a win, by its moves against par."
)
ENTRY_COLUMNS = ("Rank", "Player", "Home", "Moves", "Time", "Status")


def _status(entry: Entry) -> str | None:
    if entry.voided:
        return "voided"
    return f"{entry.status} but held" if entry.held else entry.status


_HOLD_REASONS = {
    "too_fast": "it was played faster than a hand can play",
    "repeated": "it repeats a line that another player made earlier",
}


def unranked(you: Entry | None, variant: str, date: str) -> list[str]:
    """Why the viewer's attempt at a daily is in no leaderboard, if it is held or they are excluded."""
    if you and you.excluded:
        return ["The host has taken you out of the standings."]
    if not (you and you.hold_reason) or you.voided:
        return []
    appeal = f"`napoleon daily {variant} --date {date} --appeal` asks for a review."
    return [
        f"Your attempt is held until a moderator releases it: {_HOLD_REASONS[you.hold_reason]}.",
        f"You keep the game and your streak. {'You have asked for a review.' if you.appealed else appeal}",
    ]


def entry_cells(entry: Entry) -> tuple[str, ...]:
    figures = (entry.home, entry.moves, None if entry.ms is None else clock(entry.ms), _status(entry))
    return str(entry.rank or ""), name(entry.player), *("" if f is None else safe(str(f)) for f in figures)


def to_par(entry: Entry, par: int | None) -> str:
    """Such as "par +3" for a win. Any other result is not over or under par, so it gets "par 78"."""
    if not par:
        return ""
    if not entry.moves or entry.status != "won":
        return f"par {par}"
    return "on par" if entry.moves == par else f"par {entry.moves - par:+}"


def entry_line(entry: Entry, par: int | None = None) -> str:
    if entry.home is None:
        return name(entry.player)
    rank = f"{entry.rank}. " if entry.rank else ""
    moves, time = count(entry.moves or 0, "move"), clock(entry.ms or 0)
    result = f"{entry.home} home, {moves}, {time}, {_status(entry)}{_earned(entry)}"
    return safe(f"{rank}{name(entry.player)}: {result}" + (f", {to_par(entry, par)}" if par else ""))


def _earned(entry: Entry) -> str:
    return "" if entry.points is None else f", {count(entry.points, 'point')}"


def score(entry: Entry) -> str:
    """An entry in a one-line strip."""
    status = "" if _status(entry) == "playing" else f", {_status(entry)}"
    return f"{entry.rank or '-'}. {name(entry.player)} ({entry.home} home{status})"


def page_count(total: int) -> int:
    return max(1, -(-total // DEFAULT_PAGE))


def by_rank(race: RaceState) -> list[Entry]:
    """Each entrant at their best point, since that is what ranks them."""
    entries = (replace(e, home=e.best.home, moves=e.best.moves) if e.best else e for e in race.entrants)
    return sorted(entries, key=lambda entry: entry.rank or race.total + 1)


def featured_first(today: Today) -> list[DailySummary]:
    return sorted(today.dailies, key=lambda daily: daily.variant != today.featured)


def race_terms(race: RaceState) -> list[str]:
    """What sets a race apart from the usual one."""
    terms = {
        "a club's": race.club,
        "private": race.private and not race.club,
        "rated": race.rated,
        "no bots": not race.bots,
        f"round {race.round}": race.round > 1,
    }
    return [term for term, holds in terms.items() if holds]


def running_score(race: RaceState) -> str:
    part = f" ({len(race.score)} of {race.scored} players)" if len(race.score) < race.scored else ""
    return f"Score{part}: " + " · ".join(f"{name(s.player)} {s.points}" for s in race.score)


def stakes(race: RaceState) -> str:
    """A match's two ratings, and what it did to them. A question mark follows a provisional one."""
    ratings = []
    for entry in race.entrants:
        stake = race.ratings[entry.player.id]
        change = "" if stake.change is None else f" {stake.change:+}"
        ratings.append(f"{name(entry.player)} {stake.value}{'?' * stake.provisional}{change}")
    return "Ratings: " + " · ".join(ratings)


def local_time(at: int) -> str:
    return f"{datetime.fromtimestamp(at / 1000).astimezone():%a %d %b %H:%M %Z}"


def race_time(race: RaceState) -> str:
    """How a race stands, with its time in the user's own zone."""
    if race.starts_at is None:
        return "abandoned" if race.abandoned else race.status
    at = datetime.fromtimestamp(race.starts_at / 1000).astimezone()
    status = "abandoned" if race.abandoned else "starts" if race.status == "open" else race.status
    return f"{status} {at:%a %d %b %H:%M}"


def par(moves: int | None) -> str:
    return f"Par is {count(moves, 'move')}: {PAR_NOTE}." if moves else ""


def rules(variant: VariantInfo) -> tuple[str, ...]:
    """A game's rules, and then how hard it is and how to play it."""
    guide = variant.guide
    return variant.rules + (("", f"{guide.label}. {guide.summary}", *guide.strategy) if guide else ())


def attempt(entry: Entry | None) -> str:
    """How the viewer stands in a daily."""
    if entry is None:
        return "not played"
    return safe(
        f"{_status(entry)}, {entry.home} home"
        + (f", rank {entry.rank}" if entry.rank else "")
        + _earned(entry)
    )
