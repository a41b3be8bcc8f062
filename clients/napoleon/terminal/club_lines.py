"""Seasons and clubs, line by line."""

from collections.abc import Sequence

from napoleon.client import ClubHome, ClubSummary, Season, SeasonEntry

from . import words
from .lines import say


def _entry(entry: SeasonEntry) -> str:
    points, days = words.count(entry.points, "point"), words.count(entry.days, "day")
    return f"{entry.rank}. {words.name(entry.player)}: {points}, {days}, {entry.won} won"


def season(shown: Season, page: int = 1) -> None:
    say(
        f"season {shown.season}, {shown.first_day} to {shown.last_day}, {shown.variant or 'all variants'}: "
        + words.count(shown.total, "bot" if shown.bots else "player")
        + (", finished" if shown.finished else ""),
        *map(_entry, shown.standings),
    )
    if (pages := words.page_count(shown.total)) > 1 or page > 1:
        say(f"page {page} of {pages}; `napoleon season --page N` shows another")
    if shown.you:
        say(f"you: {_entry(shown.you)}")
    say(words.POINTS)


def clubs(own: Sequence[ClubSummary]) -> None:
    say(*(f"{club.id}: {club.name}, {words.count(club.size, 'member')}" for club in own))
    if not own:
        say("You are in no club. Found one with `napoleon club --new NAME`.")


def club(home: ClubHome, invitation: str, week: Season) -> None:
    say(
        f"club {home.club.id}: {home.club.name}, {words.count(len(home.club.members), 'member')}",
        f"invite with {invitation}",
        f"the deal of the day is {home.featured}",
        *(f"today: {words.name(p.player)}, {words.count(p.points, 'point')}" for p in home.played),
        *(f"playing {g.id}: {words.name(g.player)}, {g.variant}, {g.home} home" for g in home.playing),
        *(f"race {race.id}: {race.variant}, {words.race_time(race)}" for race in home.races),
    )
    season(week)
