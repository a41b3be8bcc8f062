"""Play, watch and compete on a Napoleon server.

async with connect(bot=True) as client:
    game = await client.new("napoleon", 12196)
    await game.move(game.legal[0])
    print(game.board)
"""

from .board import Board, Event
from .client import Client, connect
from .errors import (
    BadRequest,
    Closed,
    Forbidden,
    GameOver,
    IllegalMove,
    LimitReached,
    NameTaken,
    NapoleonError,
    NotFound,
    ServerFault,
    Stale,
    Unauthorized,
    Unavailable,
    Unreachable,
)
from .following import Feed
from .game import Game
from .inputs import server_url, split_moves
from .models import (
    Analysis,
    DailySummary,
    Day,
    Entry,
    Figures,
    Hint,
    Lobby,
    Player,
    Profile,
    RaceState,
    Standings,
    Streak,
    Summary,
    Today,
    VariantInfo,
)
from .race import Race
from .replay import Replay

__all__ = [
    "Analysis",
    "BadRequest",
    "Board",
    "Client",
    "Closed",
    "DailySummary",
    "Day",
    "Entry",
    "Event",
    "Feed",
    "Figures",
    "Forbidden",
    "Game",
    "GameOver",
    "Hint",
    "IllegalMove",
    "LimitReached",
    "Lobby",
    "NameTaken",
    "NapoleonError",
    "NotFound",
    "Player",
    "Profile",
    "Race",
    "RaceState",
    "Replay",
    "ServerFault",
    "Stale",
    "Standings",
    "Streak",
    "Summary",
    "Today",
    "Unauthorized",
    "Unavailable",
    "Unreachable",
    "VariantInfo",
    "connect",
    "server_url",
    "split_moves",
]
