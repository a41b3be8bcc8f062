"""Who follows what on this node. Every live subscription is a viewer's place in a topic."""

from collections.abc import Callable, Mapping
from typing import Any, ClassVar, Concatenate, Generic, ParamSpec, Protocol, TypeVar, cast
from weakref import WeakValueDictionary

from napoleon.protocol.frames import Push, Receiver
from napoleon.protocol.limits import MAX_WATCHES
from napoleon.protocol.players import PlayerRef
from napoleon.runtime.errors import Refusal

T = TypeVar("T")
Id = TypeVar("Id")
Rest = ParamSpec("Rest")
SomeTopic = TypeVar("SomeTopic", bound="Topic[Any]")
Key = tuple[object, Any]
"""A topic's class and id."""


class Viewer(Receiver, Protocol):
    """An open socket, as topics see it."""

    topics: dict[Key, "Topic[Any]"]

    @property
    def player(self) -> str | None:
        """The id of whoever has signed in."""


class Topic(Generic[T]):
    """Something that can be followed. It keeps a `T` for each viewer, such as what that one may see."""

    limit: ClassVar[int] = MAX_WATCHES
    """How many topics of this class one viewer may follow. With 1, each takes the place of the last."""
    refusal: ClassVar[str] = "a connection follows too many things; unwatch one first"
    personal: ClassVar[bool] = False
    """Whether pushes depend on who the viewer is. If so, a change of player ends the subscription."""

    def __init__(self, id_: Any) -> None:
        self.id = id_
        self.key: Key = type(self), id_
        self.viewers: dict[Viewer, T] = {}

    @property
    def expendable(self) -> bool:
        """Whether this gives way when a viewer at the limit asks for another."""
        return self.limit == 1

    def opened(self) -> None:
        """The first viewer has come."""

    def closed(self) -> None:
        """The last viewer has gone."""

    def players_changed(self, players: Mapping[str, PlayerRef]) -> None:
        """These players, by id, have been deleted, banned or let back. Drop what is kept of them."""

    def add(self, viewer: Viewer, kept: T) -> None:
        """Send the viewer's reply before awaiting anything, or a push could overtake it."""
        make_room(viewer, *self.key)
        first = not self.viewers
        self.viewers[viewer] = kept
        viewer.topics[self.key] = self
        if first:
            self.opened()

    def remove(self, viewer: Viewer) -> None:
        if viewer.topics.pop(self.key, None):
            del self.viewers[viewer]
            if not self.viewers:
                self.closed()

    def broadcast(self, push: Push) -> None:
        for viewer in self.viewers:
            viewer.push(push)


def make_room(viewer: Viewer, kind: Any, id_: object = None) -> None:
    """Refuses if one more topic of this class would pass its limit, and none can give way."""
    if len(viewer.topics) >= kind.limit and (kind, id_) not in viewer.topics:
        alike = [topic for topic in viewer.topics.values() if type(topic) is kind]
        if len(alike) >= kind.limit:
            expendable = next((topic for topic in alike if topic.expendable), None)
            if expendable is None:
                raise Refusal("limit", kind.refusal)
            expendable.remove(viewer)


class Hub:
    """Keeps one topic for each thing, however many follow it, so that a push is made and encoded once."""

    def __init__(self) -> None:
        self._topics: WeakValueDictionary[Key, Topic[Any]] = WeakValueDictionary()

    def topic(
        self,
        kind: Callable[Concatenate[Id, Rest], SomeTopic],
        id_: Id,
        *args: Rest.args,
        **named: Rest.kwargs,
    ) -> SomeTopic:
        """The topic of this class and id. If there is none yet, it is made as `kind(id_, *args)`."""
        topic = self._topics.get((kind, id_))
        if topic is None:
            topic = self._topics[kind, id_] = kind(id_, *args, **named)
        return cast(SomeTopic, topic)

    def topics(self, kind: type[SomeTopic]) -> list[SomeTopic]:
        return [topic for topic in self._topics.values() if isinstance(topic, kind)]

    def players_changed(self, players: Mapping[str, PlayerRef]) -> None:
        for topic in list(self._topics.values()):
            topic.players_changed(players)

    def unsubscribe(self, viewer: Viewer, kind: type, id_: object = None) -> None:
        """From one topic, or without `id_` from all of a class."""
        for topic in list(viewer.topics.values()):
            if type(topic) is kind and id_ in (None, topic.id):
                topic.remove(viewer)

    def release(self, viewer: Viewer, *, only_personal: bool = False) -> None:
        for topic in list(viewer.topics.values()):
            if topic.personal or not only_personal:
                topic.remove(viewer)
