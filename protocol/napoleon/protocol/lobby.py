"""The lobby: the live games and the open races, kept up to date."""

from .games import LiveSummary
from .messages import Feature, Ok, Pushed, Request
from .races import Race


class LobbyWatch(Request, tag="lobby.watch"):
    """Follows the lobby."""


class LobbyUnwatch(Request, tag="lobby.unwatch"):
    """Stops following the lobby."""


class LobbyReply(Ok):
    games: tuple[LiveSummary, ...]
    races: tuple[Race, ...]
    online: int = 0
    """How many players are connected."""


class LobbyPush(Pushed, tag="lobby"):
    """The lobby changed."""

    games: tuple[LiveSummary, ...]
    races: tuple[Race, ...]
    online: int = 0
    """How many players are connected."""


FEATURE = Feature("lobby", replies={LobbyWatch: LobbyReply, LobbyUnwatch: Ok}, pushes=(LobbyPush,))
