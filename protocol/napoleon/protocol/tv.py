"""TV: the server picks a game for the client to watch."""

from msgspec import Struct

from .messages import Feature, Ok, Pushed, Request, Time


class Showing(Struct, frozen=True):
    """What is on. A `replay` is an ended game, to be shown from its deal with an event every `step_ms`."""

    game: str | None = None
    replay: bool = False
    since: Time | None = None
    step_ms: int | None = None


class TvWatch(Request, tag="tv.watch"):
    """Follows a channel, in place of any other: all games, or those of one variant or player."""

    variant: str | None = None
    player: str | None = None


class TvUnwatch(Request, tag="tv.unwatch"):
    """Stops following the channel."""

    variant: str | None = None
    player: str | None = None


class TvReply(Ok):
    game: str | None
    replay: bool
    since: Time | None
    step_ms: int | None


class TvPush(Pushed, tag="tv"):
    """The followed channel shows another game, or none."""

    game: str | None
    replay: bool
    since: Time | None
    step_ms: int | None


FEATURE = Feature("tv", replies={TvWatch: TvReply, TvUnwatch: Ok}, pushes=(TvPush,))
