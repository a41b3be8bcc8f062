"""Tables as CSV that a spreadsheet opens rightly."""

import csv
import io
import re
from collections.abc import Awaitable, Callable, Iterable, Sequence
from typing import TypeVar

from aiohttp import web

from napoleon.protocol.errors import Refusal
from napoleon.protocol.limits import MAX_CSV_ROWS, MAX_PAGE

from .http import query_number, query_page

T = TypeVar("T")
Cell = str | int | float | None
# Where a formula could begin. Excel splits at semicolons in many countries, and takes full-width signs too.
_FORMULA = re.compile(r"(?:^|(?<=;))(?=[\s\"]*[-=+@\uff0d\uff1d\uff0b\uff20])")


def wants_csv(request: web.Request) -> bool:
    wanted = request.query.get("format", "json").lower()
    if wanted not in ("json", "csv"):
        raise Refusal("bad_request", "`format` is json or csv")
    return wanted == "csv"


async def csv_rows(request: web.Request, page: Callable[[int, int], Awaitable[Sequence[T]]]) -> list[T]:
    """The rows that a download asks for, read by `page(offset, limit)` in parts that hold up nobody."""
    first, _ = query_page(request)
    wanted = min(query_number(request, "limit", MAX_CSV_ROWS, 1), MAX_CSV_ROWS)
    rows: list[T] = []
    for done in range(0, wanted, MAX_PAGE):
        rows += await page(first + done, min(MAX_PAGE, wanted - done))
        if len(rows) < done + MAX_PAGE:
            break
    return rows


def csv_response(name: str, columns: Sequence[str], rows: Iterable[Sequence[Cell]]) -> web.Response:
    """`name` goes into a header, so it must hold no text of a user's."""
    text = io.StringIO()
    writer = csv.writer(text)
    writer.writerow(columns)
    writer.writerows(map(_as_text, row) for row in rows)
    return web.Response(
        body=text.getvalue().encode("utf-8-sig"),  # Without the mark, Excel takes it for a local code page.
        content_type="text/csv",
        charset="utf-8",
        headers={"Content-Disposition": f'attachment; filename="{name}.csv"'},
    )


def _as_text(cell: Cell) -> Cell:
    return _FORMULA.sub("'", cell) if isinstance(cell, str) else cell
