"""Who follows what on this node. Every live subscription is a subscriber's place in a topic."""

from collections.abc import Callable, Mapping
from typing import Any, ClassVar, Generic, Protocol, TypeVar, cast
from weakref import WeakValueDictionary

from napoleon.protocol.frames import Push, Receiver
from napoleon.protocol.limits import MAX_WATCHES
from napoleon.protocol.players import PlayerRef
from napoleon.runtime.errors import Refusal

T = TypeVar("T")
SomeTopic = TypeVar("SomeTopic", bound="Topic[Any]")
Key = tuple[type, object]
"""A topic's class and id."""


class Subscriber(Receiver, Protocol):
    topics: dict[Key, "Topic[Any]"]


class Topic(Generic[T]):
    """Something that can be followed. It keeps a `T` for each subscriber, such as what that one may see."""

    limit: ClassVar[int] = MAX_WATCHES
    """How many topics of this class one subscriber may follow."""
    refusal: ClassVar[str] = "a connection follows too many things; unwatch one first"
    personal: ClassVar[bool] = False
    """Whether pushes depend on who the subscriber is. If so, a change of player ends the subscription."""

    def __init__(self, id_: object) -> None:
        self.key: Key = type(self), id_
        self.subscribers: dict[Subscriber, T] = {}

    @property
    def expendable(self) -> bool:
        """Whether this gives way when a subscriber at its limit asks for another."""
        return False

    def opened(self) -> None:
        """The first subscriber has come."""

    def closed(self) -> None:
        """The last subscriber has gone."""

    def erased(self, players: Mapping[str, PlayerRef]) -> None:
        """These players, by id, have been deleted, banned or let back. Drop what is kept of them."""

    def add(self, subscriber: Subscriber, terms: T) -> None:
        """Send the subscriber's reply before awaiting anything, or a push could overtake it."""
        make_room(subscriber, *self.key)
        first = not self.subscribers
        self.subscribers[subscriber] = terms
        subscriber.topics[self.key] = self
        if first:
            self.opened()

    def remove(self, subscriber: Subscriber) -> None:
        if subscriber.topics.pop(self.key, None):
            del self.subscribers[subscriber]
            if not self.subscribers:
                self.closed()

    def broadcast(self, push: Push) -> None:
        for subscriber in self.subscribers:
            subscriber.push(push)


def make_room(subscriber: Subscriber, kind: Any, id_: object = None) -> None:
    """Refuses if one more topic of this class would pass its limit, and none can give way."""
    if len(subscriber.topics) >= kind.limit and (kind, id_) not in subscriber.topics:
        alike = [topic for topic in subscriber.topics.values() if type(topic) is kind]
        if len(alike) >= kind.limit:
            expendable = next((topic for topic in alike if topic.expendable), None)
            if expendable is None:
                raise Refusal("limit", kind.refusal)
            expendable.remove(subscriber)


class Hub:
    """Keeps one topic for each thing, however many follow it, so that a push is made and encoded once."""

    def __init__(self) -> None:
        self._topics: WeakValueDictionary[Key, Topic[Any]] = WeakValueDictionary()

    def topic(self, kind: type[SomeTopic], id_: object, make: Callable[[], SomeTopic]) -> SomeTopic:
        topic = self._topics.get((kind, id_))
        if topic is None:
            topic = self._topics[kind, id_] = make()
        return cast(SomeTopic, topic)

    def topics(self, kind: type[SomeTopic]) -> list[SomeTopic]:
        return [topic for topic in self._topics.values() if isinstance(topic, kind)]

    def erase(self, players: Mapping[str, PlayerRef]) -> None:
        for topic in list(self._topics.values()):
            topic.erased(players)

    def unsubscribe(self, subscriber: Subscriber, kind: type, id_: object = None) -> None:
        """From one topic, or without `id_` from all of a class."""
        for key, topic in list(subscriber.topics.items()):
            if key[0] is kind and id_ in (None, key[1]):
                topic.remove(subscriber)

    def release(self, subscriber: Subscriber, *, only_personal: bool = False) -> None:
        for topic in list(subscriber.topics.values()):
            if topic.personal or not only_personal:
                topic.remove(subscriber)
