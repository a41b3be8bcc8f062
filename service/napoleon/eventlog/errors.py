import logging

from napoleon.runtime.errors import Refusal

log = logging.getLogger(__name__)


class UnreadableStream(Refusal):
    """Stored events that this release cannot fold. Only what depends on that stream is affected."""

    def __init__(self, stream: str, cause: str) -> None:
        super().__init__("internal", f"the stored history of {stream} cannot be read")
        self.stream = stream
        self.cause = cause


class ArchiveUnavailable(Refusal):
    """The archive is down, or is not the store's. Only archived streams are affected."""

    def __init__(self, cause: str) -> None:
        super().__init__("unavailable", "the server cannot reach its archive; try again later")
        self.cause = cause


def unreadable(stream: str, cause: object) -> UnreadableStream:
    """Logs the fault, and gives the error to raise."""
    log.error("unreadable stream", extra={"stream": stream, "cause": str(cause)})
    return UnreadableStream(stream, str(cause))
