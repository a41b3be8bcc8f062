"""What the archive needs from an SQL database. Statements number their parameters `$1`, `$2` …"""

from collections.abc import Sequence
from typing import Any, Protocol

Row = Sequence[Any]


class SqlError(Exception):
    """Its text is fit to log: it holds no password."""

    def __init__(self, cause: str, *, lasting: bool) -> None:
        super().__init__(cause)
        self.lasting = lasting
        """Waiting will not help: the database, its tables or the right to use them are missing."""


class Driver(Protocol):
    label: str
    """Names the database without any secret."""
    bytes_type: str

    def is_absent(self) -> bool:
        """Whether the database does not exist yet, and `create` would make it."""

    async def create(self, statements: Sequence[str]) -> None: ...

    async def fetch(self, statement: str, *parameters: object) -> Sequence[Row]: ...

    async def write(self, statement: str, rows: Sequence[Row]) -> None:
        """Runs the statement for each row in one transaction, which is on disk when this returns."""

    async def close(self) -> None: ...
