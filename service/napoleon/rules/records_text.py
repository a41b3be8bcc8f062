"""Turns a saved or pasted file into clean lines, whatever wrote it."""

import codecs
import re
from contextlib import suppress

from .errors import RulesError

MAX_RECORD_BYTES = 1_000_000

# UTF-32's little-endian mark begins with UTF-16's, so it is tried first.
_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
_WIDE = ("utf-32-le", "utf-32-be", "utf-16-le", "utf-16-be")
_NOT_TEXT = {
    b"{\\rtf": "a rich text (RTF) file",
    b"PK\x03\x04": "a zip archive or an office document",
    b"\xd0\xcf\x11\xe0": "an office document",
    b"%PDF": "a PDF",
    b"\x1f\x8b": "a gzip archive",
}
_LINE_END = re.compile(r"\r\r\n|\r\n|[\n\r\v\f\x85\u2028\u2029]")
# Quoting in mail, and bullets and code fences in chat.
_LEADER = re.compile(r"(?:[\s>\ufeff\u200b]|[-*+\u2022\u2013]\s|```\w*$)*")
# UTF-8 that something on the way took for Windows text.
_MISREAD_DASH = "\N{EN DASH}".encode()[:2].decode("cp1252")
_MISREAD_MARK = codecs.BOM_UTF8.decode("cp1252")


class RecordError(RulesError):
    """A record that cannot be read or does not hold. `line` counts from 1; None means the whole file."""

    def __init__(self, cause: str, line: int | None = None) -> None:
        super().__init__(cause if line is None else f"line {line}: {cause}")
        self.cause = cause
        self.line = line


def clean_lines(data: bytes | str) -> list[str]:
    size = len(data)
    if isinstance(data, str) and size <= MAX_RECORD_BYTES:
        size = len(data.encode(errors="replace"))
    if size > MAX_RECORD_BYTES:
        raise RecordError("this is too large to be a record: the limit is 1 MB")
    text = data if isinstance(data, str) else _decode(data)
    if _MISREAD_DASH in text:
        with suppress(UnicodeError):
            text = text.encode("cp1252").decode("utf-8-sig")
    # Word writes its non-breaking and optional hyphens as control characters.
    text = text.replace("\x1e", "-").replace("\x1f", "")
    # Old DOS tools end a file with Ctrl-Z, and a crash can pad one with zeros.
    text = text.removeprefix(_MISREAD_MARK).rstrip("\x1a\0")
    if not text.strip():
        raise RecordError("the record is empty; it begins with a line such as 'Variant: napoleon'", 1)
    return [_LEADER.sub("", line, count=1).rstrip() for line in _LINE_END.split(text)]


def _decode(data: bytes) -> str:
    for start, kind in _NOT_TEXT.items():
        if data.startswith(start):
            raise RecordError(f"this is {kind}; save the record as plain text")
    for mark, encoding in _MARKS:
        if data.startswith(mark):
            return data.decode(encoding, errors="replace")
    if b"\0" in data.rstrip(b"\0"):
        # Any record holds colons, digits and spaces, so the right width is the one that shows most of them.
        readings = (data.decode(encoding, errors="replace") for encoding in ("utf-8", *_WIDE))
        return max(readings, key=lambda text: len(re.findall(r"[ -~]{2}", text)))
    with suppress(UnicodeDecodeError):
        return data.decode("utf-8-sig")
    data = data.removeprefix(codecs.BOM_UTF8)
    readings = (data.decode(encoding, errors="replace") for encoding in ("cp1252", "mac-roman"))
    return max(readings, key=lambda text: len(re.findall(r"[\xa0\u2013\u2014\u2019]", text)))
