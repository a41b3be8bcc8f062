"""The requests of the first release under one name. Each is defined with its feature."""

from .dailies import Daily, DailyUnwatch, DailyWatch
from .games import Collect, GameCommand, Hint, Move, New, Resign, Stuck, Undo, Unwatch, Watch
from .lobby import LobbyUnwatch, LobbyWatch
from .messages import MAX_INTEGER, Keyed, Request
from .players import Hello, Rename
from .races import (
    RaceFinish,
    RaceJoin,
    RaceLeave,
    RaceNew,
    RaceRematch,
    RaceRequest,
    RaceStart,
    RaceUnwatch,
    RaceWatch,
)
from .service import Ping

__all__ = [
    "MAX_INTEGER",
    "Collect",
    "Daily",
    "DailyUnwatch",
    "DailyWatch",
    "GameCommand",
    "Hello",
    "Hint",
    "Keyed",
    "LobbyUnwatch",
    "LobbyWatch",
    "Move",
    "New",
    "Ping",
    "RaceFinish",
    "RaceJoin",
    "RaceLeave",
    "RaceNew",
    "RaceRematch",
    "RaceRequest",
    "RaceStart",
    "RaceUnwatch",
    "RaceWatch",
    "Rename",
    "Request",
    "Resign",
    "Stuck",
    "Undo",
    "Unwatch",
    "Watch",
]
