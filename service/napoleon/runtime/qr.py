"""A QR code as lines for a terminal."""

import io
from typing import TextIO

import segno

_WHITE_ON_BLACK = "\x1b[97;40m{}\x1b[0m"


def qr_code(link: str, output: TextIO) -> list[str]:
    picture = io.StringIO()
    has_blocks = "utf" in (output.encoding or "").lower()
    try:
        segno.make_qr(link).terminal(picture, border=2, compact=has_blocks)
    except segno.DataOverflowError:
        return []
    rows = picture.getvalue().splitlines()
    # The blocks are the light squares, so on a light theme the code would come out as its negative.
    return [_WHITE_ON_BLACK.format(row) for row in rows] if has_blocks and output.isatty() else rows
