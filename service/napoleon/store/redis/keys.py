"""Key names. They are stored data: see docs/storage.md before changing any.

Every key carries the hash tag of one of 256 partitions, so that a stream and its partition's outbox share
a Redis Cluster slot.
"""

from zlib import crc32

PARTITIONS = 256
FORMAT_KEY = "nap:{00}:format"
PURGE_KEY = "nap:{00}:purge"
ARCHIVE_KEY = "nap:{00}:archive"
CATALOG_KEY = "nap:{00}:projections"
_PREFIXES = tuple(f"nap:{{{number:02x}}}:" for number in range(PARTITIONS))
BARRIER_KEYS = tuple(f"{prefix}temp:barrier" for prefix in _PREFIXES)


def partition(name: str) -> int:
    return crc32(name.encode()) % PARTITIONS


def stream_key(stream: str) -> str:
    """The key of a stream such as `game:ID`. It also names the channel that announces its events."""
    return _PREFIXES[partition(stream)] + stream


def stream_name(key: str) -> str | None:
    """The stream that a key holds, or None for any other key."""
    name = key[len(_PREFIXES[0]) :]
    return name if is_stream(name) else None


def is_stream(name: str) -> bool:
    """Whatever is not known to be something else, so that a backup leaves out no kind of stream."""
    kind, colon, _ = name.partition(":")
    return bool(colon) and kind not in ("view", "temp")


def is_temp(key: str) -> bool:
    return key.startswith("temp:", len(_PREFIXES[0]))


def outbox_key(number: int) -> str:
    return _PREFIXES[number] + "outbox"


def view_key(owner: str, part: str) -> str:
    """A view's key, but for its generation. The parts of one owner share a slot."""
    return f"{_PREFIXES[partition(owner)]}view:{owner}:{part}"


def generation_of(key: str) -> str:
    """The end of a view's key, such as `@results`. The views of formats 1 and 2 have none."""
    return "".join(key.partition("@")[1:])


def temp_key(owner: str, part: str) -> str:
    """Something that expires or is capped, and whose loss costs nothing."""
    return f"{_PREFIXES[partition(owner)]}temp:{owner}:{part}"
