"""The backup file: gzip around a header, one record for each stream and a trailer, all in MessagePack.

docs/operations.md describes it. Every later release must read it.
"""

import gzip
import os
import shutil
import tempfile
import zlib
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from importlib.metadata import version
from itertools import pairwise
from pathlib import Path
from typing import IO, Annotated, Any, NamedTuple

import msgpack
import msgspec

from napoleon.eventlog.format import STORE_FORMAT
from napoleon.eventlog.log import Entry
from napoleon.store.redis.keys import is_stream

from .work import AdminError, Progress, unseen

_MAGIC = b"napoleon-backup\n"
_VERSION = 1
_Whole = Annotated[int, msgspec.Meta(ge=0, le=2**63 - 1)]


class Header(msgspec.Struct):
    version: int
    format: int
    release: str = ""
    until: int = 0


class Totals(msgspec.Struct):
    streams: int = 0
    events: int = 0

    def add(self, entries: list[Entry]) -> None:
        self.streams += 1
        self.events += len(entries)


class Record(NamedTuple):
    stream: str
    entries: list[Entry]


class Writer:
    def __init__(self, output: gzip.GzipFile) -> None:
        self._output = output
        self.totals = Totals()

    def add(self, stream: str, entries: list[Entry]) -> None:
        self._output.write(msgspec.msgpack.encode(Record(stream, entries)))
        self.totals.add(entries)


def require_free(path: Path, overwrite: bool) -> None:
    if path.exists() and not path.is_file():
        raise AdminError(f"{path} is not a file; name one, such as napoleon.backup")
    if path.exists() and not overwrite:
        raise AdminError(f"{path} exists; choose another name, or replace it with --force")
    if not path.parent.is_dir():
        raise AdminError(f"there is no folder {path.parent}")


@contextmanager
def writing(path: Path, until: int) -> Iterator[Writer]:
    """The file appears whole or not at all, and only its owner can read it."""
    path = path.resolve()
    descriptor, partial = tempfile.mkstemp(prefix=".napoleon-", suffix=".partial", dir=path.parent)
    try:
        with open(descriptor, "wb") as file:
            with gzip.GzipFile("", "wb", compresslevel=6, fileobj=file, mtime=0) as output:
                header = Header(_VERSION, STORE_FORMAT, version("napoleon-solitaire"), until)
                output.write(_MAGIC + msgspec.msgpack.encode(header))
                writer = Writer(output)
                yield writer
                output.write(msgspec.msgpack.encode(writer.totals))
            file.flush()
            os.fsync(file.fileno())
        os.replace(partial, path)
    finally:
        Path(partial).unlink(missing_ok=True)
    folder = os.open(path.parent, os.O_RDONLY)
    try:
        os.fsync(folder)
    finally:
        os.close(folder)


class Backup:
    """A backup that has been read to its end once, and found whole."""

    def __init__(self, file: IO[bytes], name: str, progress: Progress) -> None:
        self._file = file
        self._name = name
        self.totals = Totals()
        self.until = 0
        advance, done = progress("Verifying the file", os.fstat(file.fileno()).st_size), 0
        for record in self:
            self.totals.add(record.entries)
            advance(file.tell() - done)
            done = file.tell()

    def __iter__(self) -> Iterator[Record]:
        try:
            yield from self._records()
        except (EOFError, gzip.BadGzipFile, zlib.error, ValueError, msgpack.UnpackException) as error:
            cut_short = isinstance(error, EOFError | msgpack.OutOfData)
            raise AdminError(f"{self._name} is {'cut short' if cut_short else 'damaged'}") from None

    def _records(self) -> Iterator[Record]:
        self._file.seek(0)
        compressed = self._file.read(2) == b"\x1f\x8b"
        self._file.seek(0)
        with gzip.GzipFile(fileobj=self._file, mode="rb") as source:
            if not compressed or source.read(len(_MAGIC)) != _MAGIC:
                raise AdminError(f"{self._name} is not a Napoleon backup")
            objects = msgpack.Unpacker(source)
            header = msgspec.convert(objects.unpack(), Header)
            if header.version > _VERSION or header.format > STORE_FORMAT:
                raise AdminError(f"{self._name} was made by a newer release; upgrade Napoleon")
            totals, self.until = Totals(), header.until
            while not isinstance(item := objects.unpack(), dict):
                record = _record(item)
                totals.add(record.entries)
                yield record
            # Reading past the trailer is what makes gzip compare its checksum.
            if msgspec.convert(item, Totals) != totals or objects.read_bytes(1):
                raise ValueError("the trailer does not match")


@contextmanager
def reading(path: Path, progress: Progress = unseen) -> Iterator[Backup]:
    """`-` is standard input."""
    piped = str(path) == "-"
    with ExitStack() as stack:
        file: IO[bytes] = stack.enter_context(open(0 if piped else path, "rb", closefd=not piped))
        if not file.seekable():
            # A backup is read more than once, so a pipe is copied to a file first.
            source, file = file, stack.enter_context(tempfile.TemporaryFile())
            shutil.copyfileobj(source, file)
            file.flush()
        yield Backup(file, "the input" if piped else str(path), progress)


def _record(item: Any) -> Record:
    stream, rows = msgspec.convert(item, tuple[str, list[tuple[_Whole, _Whole, bytes, bytes]]])
    entries = [Entry(*row) for row in rows]
    rising = all(a < b for a, b in pairwise([0, *(entry.seq for entry in entries)]))
    if not is_stream(stream) or not entries or not rising:
        raise ValueError("not a stream")
    return Record(stream, entries)
