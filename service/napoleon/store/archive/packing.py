"""A stream as one value in SQL, and the marker that stays in its Redis key. Both are stored data."""

import zlib
from collections.abc import Sequence
from itertools import accumulate, pairwise

import msgspec

from napoleon.eventlog.log import Entry, Revision

_CHUNK = 250
"""Entries compressed together, so that a page of a long stream is read without unpacking the rest."""
_TIME_DIGITS = 13

_encode = msgspec.msgpack.Encoder().encode
_decode_chunks = msgspec.msgpack.Decoder(list[tuple[bytes, bytes, bytes, bytes]]).decode
_decode_numbers = msgspec.msgpack.Decoder(list[int]).decode
_decode_bytes = msgspec.msgpack.Decoder(list[bytes]).decode


def can_pack(entries: Sequence[Entry]) -> bool:
    """False for a stream with a gap, or with a time that no marker can hold."""
    return bool(entries) and entries[-1].seq == len(entries) and entries[-1].at < 10**_TIME_DIGITS


def pack(entries: Sequence[Entry]) -> bytes:
    """Times, keys and events are compressed apart, since each has its own kind of repetition."""
    chunks = []
    for start in range(0, len(entries), _CHUNK):
        _, times, keys, events = zip(*entries[start : start + _CHUNK], strict=True)
        steps = [later - earlier for earlier, later in pairwise((0, *times))]
        # Random keys are most of the size. With nothing between them, they compress to just their entropy.
        packer = zlib.compressobj(strategy=zlib.Z_HUFFMAN_ONLY)
        joined_keys = packer.compress(b"".join(keys)) + packer.flush()
        columns = steps, list(map(len, keys)), events
        chunks.append([*(zlib.compress(_encode(column)) for column in columns), joined_keys])
    return _encode(chunks)


def unpack(packed: bytes, first: int, last: int) -> list[Entry]:
    """The entries from `first` to `last`, as far as there are any. Raises `ValueError` for damage."""
    skipped = (first - 1) // _CHUNK
    entries: list[Entry] = []
    try:
        for number, chunk in enumerate(_decode_chunks(packed)[skipped : (last - 1) // _CHUNK + 1], skipped):
            steps, key_lengths, events, joined_keys = map(zlib.decompress, chunk)
            keys = [
                joined_keys[a:b] for a, b in pairwise(accumulate(_decode_numbers(key_lengths), initial=0))
            ]
            times = list(accumulate(_decode_numbers(steps)))
            seqs = range(number * _CHUNK + 1, number * _CHUNK + 1 + len(times))
            rows = zip(seqs, times, keys, _decode_bytes(events), strict=True)
            entries += map(Entry._make, rows)
    except (zlib.error, msgspec.DecodeError) as error:
        raise ValueError(str(error)) from None
    return entries[first - 1 - skipped * _CHUNK : last - skipped * _CHUNK]


def marker(end: Revision) -> str:
    """Digits only, which Redis keeps as a number in a third of the room."""
    return f"{end.seq}{end.at:0{_TIME_DIGITS}}"


def marked_end(value: bytes) -> Revision | None:
    if not (value.isdigit() and _TIME_DIGITS < len(value) < 2 * _TIME_DIGITS) or value.startswith(b"0"):
        return None
    return Revision(int(value[:-_TIME_DIGITS]), int(value[-_TIME_DIGITS:]))
