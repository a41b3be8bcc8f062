"""A day's leaderboard as a file for a spreadsheet."""

from aiohttp import web

from napoleon.runtime.turns import Turns
from napoleon.server.spreadsheet import Cell, long_csv

from .standings import Leaderboard, Standings

_COLUMNS = "rank", "name", "points", "home", "moves", "par", "ms", "status", "player", "game"


async def as_csv(
    request: web.Request, turns: Turns, leaderboard: Leaderboard, standings: Standings, par: int | None
) -> web.Response:
    async def page(offset: int, limit: int) -> list[tuple[Cell, ...]]:
        _, entries = await standings.page(offset, limit)
        return [
            (e.rank, e.player.name, e.points, e.home, e.moves, par, e.ms, e.status, e.player.id, e.game)
            for e in entries
        ]

    return await long_csv(request, turns, f"daily-{leaderboard.date}-{leaderboard.variant}", _COLUMNS, page)
