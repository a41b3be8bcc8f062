from napoleon.protocol.errors import Refusal


class Unavailable(Refusal):
    """Redis did not answer, or could not write. A write may or may not have taken effect."""

    def __init__(self, cause: str) -> None:
        super().__init__("unavailable", "the server cannot reach its storage just now; try again shortly")
        self.cause = cause


class UnreadableStream(Refusal):
    """Stored events that this release cannot fold. Only what depends on that stream is affected."""

    def __init__(self, stream: str, cause: str) -> None:
        super().__init__("internal", f"the stored history of {stream} cannot be read")
        self.stream = stream
        self.cause = cause
