"""What a client may ask. Unknown fields are ignored, and an optional field may be null."""

from typing import Annotated

from msgspec import Meta, Struct

from .limits import MAX_KEY_BYTES, MAX_RACE_SECONDS

MAX_INTEGER = 2**63 - 1
RequestId = Annotated[int, Meta(ge=-MAX_INTEGER - 1, le=MAX_INTEGER)]
Count = Annotated[int, Meta(ge=0, le=MAX_INTEGER)]


class Request(Struct, tag_field="type"):
    id: RequestId


class Keyed(Request, kw_only=True):
    """A request that can be sent again without taking effect twice."""

    key: str | None = None

    def __post_init__(self) -> None:
        if self.key and len(self.key.encode()) > MAX_KEY_BYTES:
            raise ValueError(f"a key has at most {MAX_KEY_BYTES} bytes")


class Hello(Request, tag="hello"):
    token: str | None = None
    bot: bool | None = None
    invite: str | None = None


class Ping(Request, tag="ping"):
    pass


class Rename(Request, tag="rename"):
    name: str


class New(Keyed, tag="new"):
    variant: str
    deal: str | None = None
    winnable: bool | None = None


class Daily(Request, tag="daily"):
    variant: str
    date: str | None = None


class GameCommand(Keyed):
    game: str
    seq: Count


class Move(GameCommand, tag="move"):
    move: str


class Undo(GameCommand, tag="undo"):
    pass


class Collect(GameCommand, tag="collect"):
    pass


class Resign(GameCommand, tag="resign"):
    pass


class Hint(GameCommand, tag="hint"):
    pass


class Stuck(Request, tag="stuck"):
    game: str


class Watch(Request, tag="watch"):
    game: str
    after: Count | None = None
    after_at: Count | None = None


class Unwatch(Request, tag="unwatch"):
    game: str


class RaceNew(Keyed, tag="race.new"):
    variant: str
    deal: str | None = None
    seconds: Annotated[int, Meta(ge=1, le=MAX_RACE_SECONDS)] | None = None
    exhibition: bool | None = None


class RaceRequest(Request):
    race: str


class RaceJoin(RaceRequest, tag="race.join"):
    pass


class RaceLeave(RaceRequest, tag="race.leave"):
    pass


class RaceStart(RaceRequest, tag="race.start"):
    pass


class RaceRematch(RaceRequest, tag="race.rematch"):
    pass


class RaceWatch(RaceRequest, tag="race.watch"):
    pass


class RaceUnwatch(RaceRequest, tag="race.unwatch"):
    pass


class LobbyWatch(Request, tag="lobby.watch"):
    pass


class LobbyUnwatch(Request, tag="lobby.unwatch"):
    pass


class DailyWatch(Request, tag="daily.watch"):
    variant: str
    date: str | None = None
    bots: bool | None = None


class DailyUnwatch(Request, tag="daily.unwatch"):
    pass


AnyRequest = (
    Hello
    | Ping
    | Rename
    | New
    | Daily
    | Move
    | Undo
    | Collect
    | Resign
    | Hint
    | Stuck
    | Watch
    | Unwatch
    | RaceNew
    | RaceJoin
    | RaceLeave
    | RaceStart
    | RaceRematch
    | RaceWatch
    | RaceUnwatch
    | LobbyWatch
    | LobbyUnwatch
    | DailyWatch
    | DailyUnwatch
)
