"""A day's table as a file for a spreadsheet."""

from aiohttp import web

from napoleon.protocol.dailies import Entry
from napoleon.server.spreadsheet import csv_response, csv_rows

from .standings import Standings, Table


async def as_csv(request: web.Request, table: Table, standings: Standings, par: int | None) -> web.Response:
    async def page(offset: int, limit: int) -> tuple[Entry, ...]:
        return (await standings.page(offset, limit))[1]

    return csv_response(
        f"daily-{table.date}-{table.variant}",
        ("rank", "name", "points", "home", "moves", "par", "ms", "status", "player", "game"),
        (
            (e.rank, e.player.name, e.points, e.home, e.moves, par, e.ms, e.status, e.player.id, e.game)
            for e in await csv_rows(request, page)
        ),
    )
