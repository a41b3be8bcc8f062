"""Play, watch and compete on a Napoleon server.

async with connect(bot=True) as client:
    game = await client.new("napoleon", 12196)
    await game.move(game.legal[0])
    print(game.board)
"""

from napoleon.protocol.accounts import Device
from napoleon.protocol.club_home import ClubHome
from napoleon.protocol.clubs import ClubSummary
from napoleon.protocol.dailies import DailySummary, Day, Entry, Standings, Today
from napoleon.protocol.games import Analysis, Detour, Origin, Summary
from napoleon.protocol.ghosts import Challenge
from napoleon.protocol.lessons import Lesson
from napoleon.protocol.matches import RatedPlayer, Rating, RatingPoint, Ratings
from napoleon.protocol.profiles import Figures, PastSummary, Profile, Streak
from napoleon.protocol.races import Score, Stake
from napoleon.protocol.results import ExportedGame
from napoleon.protocol.seasons import PlayerSeasons, Season, SeasonEntry
from napoleon.protocol.service import Guide, VariantInfo
from napoleon.protocol.tables import Table as TableState
from napoleon.protocol.tv import Showing

from .board import Board, Event
from .calls.puzzles import Puzzle, PuzzleResult
from .client import Client, connect
from .club import Club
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
from .models import ClubState, Hint, Lobby, Pairing, Player, RaceState, Reaction, Rewind
from .race import Race
from .replay import Replay
from .results import GameExport, ResultFeed
from .shared_table import Table

__all__ = [
    "Analysis",
    "BadRequest",
    "Board",
    "Challenge",
    "Client",
    "Closed",
    "Club",
    "ClubHome",
    "ClubState",
    "ClubSummary",
    "DailySummary",
    "Day",
    "Detour",
    "Device",
    "Entry",
    "Event",
    "ExportedGame",
    "Feed",
    "Figures",
    "Forbidden",
    "Game",
    "GameExport",
    "GameOver",
    "Guide",
    "Hint",
    "IllegalMove",
    "Lesson",
    "LimitReached",
    "Lobby",
    "NameTaken",
    "NapoleonError",
    "NotFound",
    "Origin",
    "Pairing",
    "PastSummary",
    "Player",
    "PlayerSeasons",
    "Profile",
    "Puzzle",
    "PuzzleResult",
    "Race",
    "RaceState",
    "RatedPlayer",
    "Rating",
    "RatingPoint",
    "Ratings",
    "Reaction",
    "Replay",
    "ResultFeed",
    "Rewind",
    "Score",
    "Season",
    "SeasonEntry",
    "ServerFault",
    "Showing",
    "Stake",
    "Stale",
    "Standings",
    "Streak",
    "Summary",
    "Table",
    "TableState",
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
