"""Players: signing in and taking a name."""

from msgspec import Struct

from .messages import Feature, Ok, Request, Time


class PlayerRef(Struct, frozen=True, gc=False):
    """A player as anyone may see them."""

    id: str
    name: str
    bot: bool = False


class Hello(Request, tag="hello"):
    """Signs in with a token, or with the code of `pair.new`. With neither, makes a new player."""

    token: str | None = None
    bot: bool | None = None
    invite: str | None = None
    pair: str | None = None


class HelloReply(Ok):
    player: PlayerRef
    token: str
    now: Time


class Rename(Request, tag="rename"):
    """Takes a name that nobody else has."""

    name: str


class PlayerReply(Ok):
    player: PlayerRef


class Preferences(Request, tag="preferences"):
    """Reads your preferences, after changing any that are given."""

    unlisted: bool | None = None
    """Whether your games stay out of the live list and TV."""


class PreferencesReply(Ok):
    unlisted: bool


FEATURE = Feature("players", replies={Hello: HelloReply, Rename: PlayerReply, Preferences: PreferencesReply})
