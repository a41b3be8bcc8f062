"""Writes a zip file as a series of pieces, in flat memory.

`zipfile` keeps an object for each member until the end. Here the central directory waits in a file.
"""

import struct
import zlib
from collections.abc import Iterable, Iterator
from datetime import datetime
from functools import partial
from typing import IO

_LOCAL, _DESCRIPTOR = struct.Struct("<4s5H3L2H"), struct.Struct("<4s3L")
_CENTRAL, _FAR_OFFSET = struct.Struct("<4s6H3L5H2L"), struct.Struct("<2HQ")
_END_64, _LOCATOR, _END = struct.Struct("<4sQ2H2L4Q"), struct.Struct("<4sLQL"), struct.Struct("<4s4H2LH")
_VERSION, _VERSION_64, _SIZES_FOLLOW, _DEFLATED = 20, 45, 8, 8
_MOST_16, _MOST_32 = 0xFFFF, 0xFFFFFFFF
_PIECE_BYTES = 1 << 16


def pieces_of(file: IO[bytes]) -> Iterator[bytes]:
    file.seek(0)
    return iter(partial(file.read, _PIECE_BYTES), b"")


class ZipStream:
    def __init__(self, directory: IO[bytes], at: datetime) -> None:
        """`directory` is an empty file to work in."""
        self._directory = directory
        self._time = at.hour << 11 | at.minute << 5 | at.second // 2
        self._date = (at.year - 1980) << 9 | at.month << 5 | at.day
        self._offset = self._members = 0

    def member(self, name: str, content: Iterable[bytes]) -> Iterator[bytes]:
        """`name` is ASCII, and the content is under 4 GiB."""
        path, kind = name.encode("ascii"), (_SIZES_FOLLOW, _DEFLATED, self._time, self._date)
        yield (header := _LOCAL.pack(b"PK\3\4", _VERSION, *kind, 0, 0, 0, len(path), 0) + path)
        deflater, checksum, size, packed = zlib.compressobj(wbits=-15), 0, 0, 0
        for piece in content:
            checksum, size = zlib.crc32(piece, checksum), size + len(piece)
            packed += len(output := deflater.compress(piece))
            yield output
        packed += len(output := deflater.flush())
        yield output + _DESCRIPTOR.pack(b"PK\7\x08", checksum, packed, size)

        far = _FAR_OFFSET.pack(1, 8, self._offset) if self._offset >= _MOST_32 else b""
        version = _VERSION_64 if far else _VERSION
        place = (len(path), len(far), 0, 0, 0, 0, min(self._offset, _MOST_32))
        listed = _CENTRAL.pack(b"PK\1\2", version, version, *kind, checksum, packed, size, *place)
        self._directory.write(listed + path + far)
        self._offset += len(header) + packed + _DESCRIPTOR.size
        self._members += 1

    def end(self) -> Iterator[bytes]:
        count, size, offset = self._members, self._directory.tell(), self._offset
        yield from pieces_of(self._directory)
        if count >= _MOST_16 or offset + size >= _MOST_32:
            rest = _END_64.size - 12
            yield _END_64.pack(b"PK\6\6", rest, _VERSION_64, _VERSION_64, 0, 0, count, count, size, offset)
            yield _LOCATOR.pack(b"PK\6\7", 0, offset + size, 1)
        count = min(count, _MOST_16)
        yield _END.pack(b"PK\5\6", 0, 0, count, count, min(size, _MOST_32), min(offset, _MOST_32), 0)
