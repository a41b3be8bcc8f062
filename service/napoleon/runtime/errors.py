"""The two kinds of failure that are shown in words, and not as a traceback."""

from typing import Any

from napoleon.protocol.errors import Code


class Refusal(Exception):
    """A request that the server answers with an error."""

    def __init__(self, code: Code, message: str, **details: Any) -> None:
        super().__init__(message)
        self.code = code
        self.message = message
        self.details = details

    def fields(self) -> dict[str, Any]:
        return {"code": self.code, "message": self.message, **self.details}


class StartupError(Exception):
    """A reason not to start, in one line that is fit to show to the host."""
