"""Play, watch and compete on a Napoleon server.

async with connect(bot=True) as client:
    game = await client.new("napoleon", 12196)
    await game.move(game.legal[0])
    print(game.board)
"""

from napoleon.protocol.dailies import DailySummary, Day, Entry, Standings, Today
from napoleon.protocol.games import Analysis, Summary
from napoleon.protocol.lessons import Lesson
from napoleon.protocol.profiles import Figures, Profile, Streak
from napoleon.protocol.service import VariantInfo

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
    WebSocketsBlocked,
)
from .following import Feed
from .game import Game
from .inputs import server_url, split_moves
from .models import Hint, Lobby, Player, RaceState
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
    "Lesson",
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
    "WebSocketsBlocked",
    "connect",
    "server_url",
    "split_moves",
]
