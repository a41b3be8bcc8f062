"""The versions of the stored format, which docs/storage.md describes."""

STORE_FORMAT = 3
"""Of a store and of a backup as a whole. It is also the newest that a stream may name."""

FORMAT_VERSION = 1
"""What a new stream's first event names, unless a reader of format 1 would misread that stream."""


def require_known_format(version: int) -> None:
    """For the first event of every stream, which names the format of the rest."""
    if version > STORE_FORMAT:
        raise ValueError(f"written in format {version}, by a newer release")
