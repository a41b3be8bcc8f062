"""Turns a saved or pasted file into clean lines, whatever wrote it."""

import re

from .errors import RulesError

MAX_RECORD_BYTES = 1_000_000

_ENCODINGS = (
    "utf-8",
    "utf-8-sig",
    "utf-16",
    "utf-16-le",
    "utf-16-be",
    "utf-32",
    "utf-32-le",
    "utf-32-be",
    "cp1252",
)
_NOT_TEXT = {
    b"{\\rtf": "a rich text (RTF) file",
    b"PK\x03\x04": "a zip archive or an office document",
    b"\xd0\xcf\x11\xe0": "an office document",
    b"%PDF": "a PDF",
    b"\x1f\x8b": "a gzip archive",
}
# A saved game is a pickle that begins with the program's name. Loading one could run any code.
_PYSOL_GAME = re.compile(rb"(\x80.(\x95.{8})?)?(X.\0\0\0|[U\x8c][\5\7])PySol", re.DOTALL)
_LINE_END = re.compile(r"\r\r\n|\r\n|[\n\r\v\f\x85\u2028\u2029]")
# Quoting in mail, and bullets and code fences in chat.
_LEADER = re.compile(r"(?:[\s>\ufeff\u200b]|[-*+\u2022\u2013][\s\ufeff\u200b]|```\w*$)*")


class RecordError(RulesError):
    """A record that cannot be read or does not hold. `line` counts from 1; None means the whole file."""

    def __init__(self, cause: str, line: int | None = None) -> None:
        super().__init__(cause if line is None else f"line {line}: {cause}")
        self.cause = cause
        self.line = line

    def __reduce__(self) -> tuple[type["RecordError"], tuple[str, int | None]]:
        return RecordError, (self.cause, self.line)


def clean_lines(data: bytes | str) -> list[str]:
    size = len(data)
    if isinstance(data, str) and size <= MAX_RECORD_BYTES:
        size = len(data.encode(errors="replace"))
    if size > MAX_RECORD_BYTES:
        raise RecordError("this is too large to be a record: the limit is 1 MB")
    text = data if isinstance(data, str) else _text_of(data)
    # Word writes its non-breaking and optional hyphens as control characters.
    text = text.replace("\x1e", "-").replace("\x1f", "")
    # Old DOS tools end a file with Ctrl-Z, and a crash can pad one with zeros.
    text = text.rstrip("\x1a\0")
    if not text.strip():
        raise RecordError("the record is empty; it begins with a line such as 'Variant: napoleon'", 1)
    return [_LEADER.sub("", line, count=1).rstrip() for line in _LINE_END.split(text)]


def _text_of(file: bytes) -> str:
    if _PYSOL_GAME.match(file):
        raise RecordError(
            "this is a game saved by PySolFC, which only PySolFC can open; "
            "type the name and number that it shows, such as 'Der kleine Napoleon #ms12196'"
        )
    for start, kind in _NOT_TEXT.items():
        if file.startswith(start):
            raise RecordError(f"this is {kind}; save the record as plain text")
    return file.decode(encoding_of(file), "replace")


def encoding_of(data: bytes) -> str:
    import chardet

    if name := chardet.detect(data, include_encodings=_ENCODINGS, max_bytes=MAX_RECORD_BYTES)["encoding"]:
        return name
    raise RecordError("this is not plain text: it holds zeros or control characters; save it as UTF-8 text")
