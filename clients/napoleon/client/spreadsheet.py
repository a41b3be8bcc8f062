"""A whole leaderboard as a file for a spreadsheet."""

from functools import partial

from napoleon.protocol.dailies import Standings
from napoleon.protocol.limits import MAX_CSV_ROWS
from napoleon.protocol.seasons import Season

from .connection import Connection
from .models import RaceState
from .routes import fetch


async def fetch_csv(connection: Connection, table: Standings | Season | RaceState, score: bool) -> bytes:
    if isinstance(table, RaceState):
        return await fetch(connection, "races", table.id, format="csv", score=score)
    if score:
        raise ValueError("only a race has a running score")
    if isinstance(table, Standings):
        route = partial(fetch, connection, "daily", table.variant, table.date)
    else:
        route = partial(fetch, connection, "seasons", table.season, variant=table.variant)
    rows: list[bytes] = []
    while True:
        body = await route(bots=table.bots, club=table.club, format="csv", offset=len(rows))
        headings, *more = body.splitlines(keepends=True)  # No cell holds a line break.
        rows += more
        if len(more) < MAX_CSV_ROWS:
            return b"".join([headings, *rows])
