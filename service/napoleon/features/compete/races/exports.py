"""A race as a file: rows for a spreadsheet, or an appointment for a calendar."""

from collections.abc import Iterable
from datetime import UTC, datetime
from urllib.parse import quote

from aiohttp import web

from napoleon.protocol import races as wire
from napoleon.rules import VARIANTS
from napoleon.runtime.clock import SECOND
from napoleon.runtime.errors import Refusal
from napoleon.server.spreadsheet import Cell, csv_response

from .model import Race
from .views import by_rank

_CALENDAR_LINE = 74


def _time(at: int, pattern: str) -> str:
    return datetime.fromtimestamp(at // SECOND, UTC).strftime(pattern)


def ranks_csv(race: wire.Race) -> web.Response:
    columns = "rank", "name", "home", "moves", "ms", "status", "bot", "player", "game"
    rows: list[tuple[Cell, ...]] = []
    for entry in by_rank(race):
        player, best, status = entry.player, entry.best, "voided" if entry.voided else entry.status
        figures = (best.home, best.moves, entry.ms) if best else (None, None, None)
        rows.append((entry.rank, player.name, *figures, status, int(player.bot), player.id, entry.game))
    return csv_response(f"{race.variant}-race", columns, rows)


def score_csv(race: wire.Race) -> web.Response:
    columns = "rank", "name", "points", "wins", "races", "player"
    rows = ((s.rank, s.player.name, s.points, s.wins, s.races, s.player.id) for s in race.score)
    return csv_response(f"{race.variant}-score", columns, rows)


def list_csv(races: Iterable[wire.Race]) -> web.Response:
    def row(race: wire.Race) -> tuple[Cell, ...]:
        host = next((entry.player.name for entry in race.entrants if entry.player.id == race.host), None)
        starts = _time(race.starts_at, "%Y-%m-%d %H:%M:%S") if race.starts_at else None
        return race.id, race.variant, race.status, starts, race.seconds, race.total, host

    columns = "race", "variant", "status", "starts_utc", "seconds", "entrants", "host"
    return csv_response("races", columns, map(row, races))


def calendar_file(race: Race, site_url: str) -> web.Response:
    """RFC 5545. Its times are in UTC, which each calendar shows in its own zone."""
    terms, pattern = race.terms, "%Y%m%dT%H%M%SZ"
    if terms.starts_at is None:
        raise Refusal("not_found", "this race was not set for a time")
    title = f"{VARIANTS[terms.variant].name} race"
    # The site's address may come from a header. Quoting keeps it from adding lines or fields.
    url = quote(f"{site_url}/race/{race.id}", safe=":/[]%")
    # A calendar takes a file with the same UID and a higher SEQUENCE for news of the same appointment.
    revisions = [race.created_at, *race.rescheduled_at]
    if race.abandoned and race.finished_at:
        revisions.append(race.finished_at)
    lines = (
        "BEGIN:VCALENDAR",
        "VERSION:2.0",
        "PRODID:-//Napoleon//Races//EN",
        f"X-WR-CALNAME:{title}",
        "REFRESH-INTERVAL;VALUE=DURATION:PT1H",
        "BEGIN:VEVENT",
        f"UID:{race.id}@napoleon",
        f"SEQUENCE:{len(revisions) - 1}",
        f"DTSTAMP:{_time(revisions[-1], pattern)}",
        f"DTSTART:{_time(terms.starts_at, pattern)}",
        f"DTEND:{_time(terms.starts_at + terms.seconds * SECOND, pattern)}",
        f"SUMMARY:{title}",
        f"DESCRIPTION:Join at {url}",
        f"URL:{url}",
        f"STATUS:{'CANCELLED' if race.abandoned else 'CONFIRMED'}",
        "BEGIN:VALARM",
        "ACTION:DISPLAY",
        f"DESCRIPTION:{title}",
        "TRIGGER:-PT10M",
        "END:VALARM",
        "END:VEVENT",
        "END:VCALENDAR",
    )
    folded = (
        "\r\n ".join(line[at : at + _CALENDAR_LINE] for at in range(0, len(line), _CALENDAR_LINE))
        for line in lines
    )
    return web.Response(
        text="\r\n".join(folded) + "\r\n",
        content_type="text/calendar",
        headers={"Content-Disposition": f'attachment; filename="{terms.variant}-race.ics"'},
    )
