"""Players: signing in and taking a name."""

from msgspec import Struct

from .messages import Feature, Keyed, Ok, Request, Time

MIN_HELLO_KEY_LENGTH = 16


class PlayerRef(Struct, frozen=True, gc=False):
    """A player as anyone may see them."""

    id: str
    name: str
    bot: bool = False
    house: bool = False
    """It is one of the server's own bots."""


class Hello(Keyed, tag="hello"):
    """Signs in with a token, or with the code of `pair.new`. With neither, makes a new player.

    Its `key` is a secret: whoever sends it again gets the same player and token.
    """

    token: str | None = None
    bot: bool | None = None
    invite: str | None = None
    pair: str | None = None

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.key and len(self.key) < MIN_HELLO_KEY_LENGTH:
            raise ValueError(
                f"the key of a hello is a secret of at least {MIN_HELLO_KEY_LENGTH} random characters"
            )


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
