"""Records on disk."""

from napoleon.rules.records_text import MAX_RECORD_BYTES


def read_file(path: str) -> bytes:
    """Reads no more than it takes to see that a file is too large."""
    with open(path, "rb") as stream:
        return stream.read(MAX_RECORD_BYTES + 1)
