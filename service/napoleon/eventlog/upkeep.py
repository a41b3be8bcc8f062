"""What features tell backup, restore and check about the ties between their streams."""

from collections import defaultdict
from collections.abc import Awaitable, Callable, Iterable, Set
from dataclasses import dataclass
from typing import Any, Generic

from .aggregate import Aggregate, S
from .log import Entry


@dataclass(frozen=True)
class Reservation(Generic[S]):
    """Streams that only reserve something, such as a name. A restore may replace one that is not in use."""

    user: Aggregate[S, Any, Any]
    uses: Callable[[S], Iterable[str]]
    """The reserving streams that a state of `user` relies on."""
    conflict: Callable[[S], tuple[str, str]]
    """The stream and the reason to name to the host, when the backup relies on its own version too."""


@dataclass(frozen=True)
class Erasure:
    """How stored events lose what they say of a subject, such as a deleted player, in backups too."""

    kind: str
    """The kind of the subjects' own streams."""
    is_ordered: Callable[[list[Entry]], bool]
    """Whether a subject's stream says that it is to be erased."""
    redact: Callable[[str, list[Entry], Set[str]], list[Entry]]
    """What is left of any stream's entries once the subjects with these ids are erased."""
    scrub: Callable[[str], Awaitable[None]] | None
    """Redacts the store for one subject. It appends nothing, and reads no view: a restore has none."""
    finish: Callable[[str], Awaitable[None]]
    """Scrubs, and stores the events that follow from an erasure."""


class Upkeep:
    def __init__(self) -> None:
        self.checks: dict[str, list[Callable[[Any], Awaitable[None]]]] = defaultdict(list)
        """By kind of stream. Each raises `ValueError` if a state disagrees with another stream."""
        self.reservations: dict[str, Reservation[Any]] = {}
        """By the kind of the reserving streams."""
        self.erasures: list[Erasure] = []
