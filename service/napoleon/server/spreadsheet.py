"""CSV files for spreadsheets. Each begins with a byte order mark, or Excel assumes a local code page."""

import csv
import io
import re
from codecs import BOM_UTF8
from collections.abc import Awaitable, Callable, Iterable, Sequence

from aiohttp import web

from napoleon.protocol.limits import MAX_CSV_ROWS
from napoleon.runtime.errors import Refusal
from napoleon.runtime.turns import Turns, charge

from .http import query_number, query_page

_PAGE = 200
Cell = str | int | float | None
# Where a formula could begin. Excel splits at semicolons in many countries, and takes full-width signs too.
_FORMULA = re.compile(r"(?:^|(?<=;))(?=[\s\"]*[-=+@\uff0d\uff1d\uff0b\uff20])")


def wants_csv(request: web.Request) -> bool:
    wanted = request.query.get("format", "json").lower()
    if wanted not in ("json", "csv"):
        raise Refusal("bad_request", "`format` is json or csv")
    return wanted == "csv"


async def long_csv(
    request: web.Request,
    turns: Turns,
    name: str,
    columns: Sequence[str],
    page: Callable[[int, int], Awaitable[Sequence[Sequence[Cell]]]],
) -> web.Response:
    """The rows that a download asks for. `page(offset, limit)` must give every viewer the same."""
    first, _ = query_page(request)
    wanted = min(query_number(request, "limit", MAX_CSV_ROWS, 1), MAX_CSV_ROWS)

    async def build() -> bytes:
        async with turns.files.held_for(await charge(0)):
            parts = [BOM_UTF8, _encode([columns])]
            for done in range(0, wanted, _PAGE):
                if request.transport is None:
                    raise Refusal("unavailable", "the connection has closed")
                rows = await page(first + done, min(_PAGE, wanted - done))
                parts.append(_encode(rows))
                if len(rows) < _PAGE:
                    break
            return b"".join(parts)

    return _response(name, await turns.shared((name, request.path_qs), build))


def csv_response(name: str, columns: Sequence[str], rows: Iterable[Sequence[Cell]]) -> web.Response:
    return _response(name, BOM_UTF8 + _encode([columns, *rows]))


def _response(name: str, body: bytes) -> web.Response:
    """`name` goes into a header, so it must hold no text of a user's."""
    headers = {"Content-Disposition": f'attachment; filename="{name}.csv"'}
    return web.Response(body=body, content_type="text/csv", charset="utf-8", headers=headers)


def _encode(rows: Iterable[Sequence[Cell]]) -> bytes:
    text = io.StringIO()
    csv.writer(text).writerows(map(_as_text, row) for row in rows)
    return text.getvalue().encode()


def _as_text(cell: Cell) -> Cell:
    return _FORMULA.sub("'", cell) if isinstance(cell, str) else cell
