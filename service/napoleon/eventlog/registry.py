"""Every kind of stream. Delivery, backup, restore, check and rebuild find a stream's aggregate here."""

from typing import Any

from .aggregate import Aggregate, C, E, S
from .errors import unreadable
from .replica import Environment
from .repository import Repository


class Registry:
    def __init__(self, environment: Environment) -> None:
        self.environment = environment
        self.repositories: dict[str, Repository[Any, Any, Any]] = {}
        """By the kind of their streams."""

    def add(self, aggregate: Aggregate[S, E, C]) -> Repository[S, E, C]:
        if aggregate.kind in self.repositories:
            raise ValueError(f"two aggregates are called {aggregate.kind}")
        repository = self.repositories[aggregate.kind] = Repository(aggregate, self.environment)
        return repository

    def locate(self, stream: str) -> tuple[Repository[Any, Any, Any], str]:
        """A stream's repository and id."""
        kind, _, id_ = stream.partition(":")
        if kind not in self.repositories:
            raise unreadable(stream, "this release does not know its kind")
        if not self.repositories[kind].aggregate.is_id(id_):
            raise unreadable(stream, "its name is not an id")
        return self.repositories[kind], id_

    def may_archive(self, stream: str) -> bool:
        """A kind that this release does not know is left to one that does."""
        repository = self.repositories.get(stream.partition(":")[0])
        return repository is not None and not repository.aggregate.resident
