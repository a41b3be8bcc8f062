"""The versions of the stored format, which docs/storage.md describes."""

STORE_FORMAT = 3
"""Of a store, of a backup, and of each new stream, whose first event names it."""


def require_known_format(version: int) -> None:
    """For the first event of every stream, which names the format of the rest."""
    if version > STORE_FORMAT:
        raise ValueError(f"written in format {version}, by a newer release")
