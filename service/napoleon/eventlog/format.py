"""The version of the stored format, which docs/storage.md describes."""

FORMAT_VERSION = 1


def require_known_format(version: int) -> None:
    """For the first event of every stream, which names the format of the rest."""
    if version > FORMAT_VERSION:
        raise ValueError(f"written in format {version}, by a newer release")
