from napoleon.runtime.errors import Refusal

_OUT_OF_REACH = "the server cannot reach its storage just now; try again shortly"
NO_REPLICA = "no replica has confirmed the write"
# By a phrase of Redis's refusal. These are shown to players, in `/readyz` and in the log.
_FULL = {
    "'maxmemory'": "its memory is full; the host can raise --max-memory, or maxmemory on an external Redis",
    "MISCONF": "it cannot write to its disk, which may be full",
    "NOREPLICAS": "its disk is full, or an external Redis lacks a replica",
    NO_REPLICA: "a replica of its storage does not answer; try again shortly",
}


class Unavailable(Refusal):
    """Redis did not answer, or could not write. A write may or may not have taken effect."""

    def __init__(self, cause: str) -> None:
        full = next((reason for phrase, reason in _FULL.items() if phrase in cause), None)
        super().__init__(
            "unavailable", f"the server cannot store anything: {full}" if full else _OUT_OF_REACH
        )
        self.cause = cause


class AcrossSlots(Unavailable):
    """A script named keys of several slots, and Redis, which is sharded, has run none of it."""
