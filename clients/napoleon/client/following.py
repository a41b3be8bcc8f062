"""What games, races and lists have in common: they are followed, and catch up after a lost socket."""

import asyncio
from abc import ABC, abstractmethod
from collections.abc import AsyncIterator, Callable
from functools import partial
from typing import Generic, TypeVar
from weakref import WeakValueDictionary

from napoleon.protocol.codec import Message
from napoleon.protocol.messages import Request, tag_of
from napoleon.protocol.service import Ping

from .connection import AUTO_ID, Connection
from .errors import NapoleonError

T = TypeVar("T")

Topic = tuple[str, str]
"""A kind such as `lobby` and, for a `game` or a `race`, an id."""

_GAME_PUSHES = ("update", "reset", "watchers", "reaction")


class Follower(ABC):
    def __init__(self, following: "Following", topic: Topic, unwatch: Request) -> None:
        self._unwatch = unwatch
        self._following = following
        self._connection = following.connection
        self._topic = topic
        self._failure: NapoleonError | None = None
        self._stopped = False
        self._changed = asyncio.Event()
        self._behind = False
        self._catching_up: asyncio.Task[None] | None = None

    @abstractmethod
    async def _resume(self) -> None:
        """Asks the server to push from where this follower stands."""

    @abstractmethod
    def _push(self, push: Message) -> None: ...

    async def unwatch(self) -> None:
        """Stops following, and ends every `async for` over this."""
        self._stop()
        await self._following.leave(self)

    def _stop(self) -> None:
        self._stopped = True
        self._notify()

    def _fail(self, error: NapoleonError) -> None:
        self._failure = error
        self._notify()

    def _notify(self) -> None:
        self._changed.set()
        self._changed = asyncio.Event()

    async def _next_change(self) -> None:
        if self._failure:
            raise self._failure.with_traceback(None)
        await self._changed.wait()

    def _resync(self) -> None:
        """Catches up with the server in the background."""
        self._behind = True
        if self._catching_up is None:
            self._catching_up = self._connection.spawn(self._catch_up())

    async def _catch_up(self) -> None:
        try:
            while self._behind:
                self._behind = False
                await self._resume()
            self._failure = None
        except NapoleonError as error:
            self._fail(error)
        finally:
            self._catching_up = None

    async def _caught_up(self) -> None:
        if self._catching_up:
            await asyncio.wait([self._catching_up])


class Following:
    """Routes pushes. It holds followers weakly, so a game that a program drops is unwatched."""

    def __init__(self, connection: Connection) -> None:
        self.connection = connection
        self._followers: WeakValueDictionary[Topic, Follower] = WeakValueDictionary()
        self._watched: dict[Topic, Request] = {}
        """What the server pushes to this socket, with the request that ends each."""
        connection.on_push = self._route
        connection.on_reconnect = self._resume_all
        connection.on_failure = self._fail_all

    def get(self, topic: Topic) -> Follower | None:
        return self._followers.get(topic)

    def add(self, follower: Follower) -> None:
        if (replaced := self.get(follower._topic)) and replaced is not follower:
            replaced._stop()
        follower._stopped = False
        self._followers[follower._topic] = follower
        self._watched[follower._topic] = follower._unwatch

    def forget(self, follower: Follower) -> None:
        """For a watch that the server has ended by itself."""
        if self.get(follower._topic) is follower:
            del self._followers[follower._topic]
            self._watched.pop(follower._topic, None)

    async def leave(self, follower: Follower) -> None:
        if self.get(follower._topic) is follower:
            del self._followers[follower._topic]
        if self.connection.connected:
            await self.unwatch_unused()

    async def unwatch_unused(self) -> None:
        """Ends the watches that nobody holds any more."""
        while unheld := set(self._watched).difference(self._followers):
            topic = unheld.pop()
            await self.connection.request(self._watched.pop(topic))
            if follower := self.get(topic):
                # It was watched anew meanwhile, and the server may have seen that request first.
                follower._resync()

    def _route(self, push: Message) -> None:
        if push["type"] == "club.left":
            # The push names no feed, so each is resumed. The server refuses those of that club.
            for (kind, _), watcher in list(self._followers.items()):
                if kind != "game":
                    watcher._resync()
            return
        kind = "game" if push["type"] in _GAME_PUSHES else push["type"]
        name = push["game"] if kind == "game" else push["race"]["id"] if kind == "race" else ""
        if follower := self.get((kind, push["table"]["game"] if kind == "table" else name)):
            follower._push(push)
        if kind == "race" and (search := self.get(("match", ""))):
            search._push(push)

    def _resume_all(self) -> None:
        self._watched = {topic: follower._unwatch for topic, follower in self._followers.items()}
        for follower in list(self._followers.values()):
            follower._resync()

    def _fail_all(self, error: NapoleonError) -> None:
        for follower in list(self._followers.values()):
            follower._fail(error)


class Feed(Follower, Generic[T]):
    """A value that the server keeps current. `async for` gives it now and after each change.

    A slow reader skips to the latest value.
    """

    def __init__(
        self,
        following: Following,
        watch: Request,
        unwatch: Request,
        read: Callable[[Message], T],
        first: Message,
        id_: str = "",
    ) -> None:
        super().__init__(following, (tag_of(type(watch)).removesuffix(".watch"), id_), unwatch)
        self._watch = watch
        self._read = read
        self._state = read(first)
        following.add(self)

    @property
    def state(self) -> T:
        return self._state

    async def __aiter__(self) -> AsyncIterator[T]:
        shown = None
        while True:
            if self._state != shown:
                shown = self._state
                yield shown
            elif self._stopped or self._is_final():
                return
            else:
                await self._next_change()

    def _is_final(self) -> bool:
        return False

    async def _resume(self) -> None:
        async def prepare() -> Request:
            # Watching again would end the feed that has replaced this one.
            return Ping(AUTO_ID) if self._stopped else self._watch

        await self._connection.request_until_answered(
            prepare, lambda reply: None if self._stopped else self._push(reply)
        )

    def _push(self, push: Message) -> None:
        self._state = self._read(push)
        self._notify()


async def open_feed(
    following: Following, watch: Request, unwatch: Request, read: Callable[[Message], T]
) -> Feed[T]:
    """Follows something of which a connection has one at a time, in place of any other."""
    feed: Feed[T] = await following.connection.request(watch, partial(Feed, following, watch, unwatch, read))
    return feed
