"""Lists that clients follow live: the lobby and the dailies' tables.

A node reads each followed list once a second and pushes it if it differs, so the cost does not grow with
the number of moves being made.
"""

import asyncio
from dataclasses import dataclass
from typing import Protocol

from napoleon.contests.standings import Table
from napoleon.games.state import GameState
from napoleon.players.player import Player
from napoleon.protocol.codec import Message
from napoleon.protocol.errors import Refusal
from napoleon.protocol.frames import Push, Receiver
from napoleon.protocol.limits import DEFAULT_PAGE
from napoleon.runtime.tasks import gather

from .service import Service

# A crowd gets its own ranks a little later, rather than taking the loop from those who play.
_VIEWERS_AT_ONCE, _PAUSE_SECONDS = 100, 0.02


class Viewer(Receiver, Protocol):
    player: Player | None


@dataclass(slots=True)
class _Followed:
    table: Table
    shared: Message
    ended: GameState | None = None
    """The viewer's attempt, once it can change no more."""
    place: Message | None = None


class Boards:
    def __init__(self, service: Service) -> None:
        self._service = service
        self._lobby: dict[Viewer, Message] = {}
        self._tables: dict[Viewer, _Followed] = {}

    async def follow_lobby(self, viewer: Viewer) -> Message:
        await self._service.outbox.settle()
        lobby = self._lobby[viewer] = await self._read_lobby()
        return lobby

    async def follow_table(self, viewer: Viewer, table: Table) -> Message:
        await self._service.outbox.settle()
        pages = self._service.daily_pages
        shared = await pages.table(table)
        place = await pages.place(table, viewer.player)
        self._tables[viewer] = _Followed(table, shared)
        return shared | place

    def leave_lobby(self, viewer: Viewer) -> None:
        self._lobby.pop(viewer, None)

    def leave_table(self, viewer: Viewer) -> None:
        self._tables.pop(viewer, None)

    def forget(self, viewer: Viewer) -> None:
        self.leave_lobby(viewer)
        self.leave_table(viewer)

    async def push_lobby(self) -> None:
        # Those who join during the read may hold something newer than it.
        if viewers := list(self._lobby.items()):
            lobby = await self._read_lobby()
            push = Push({"type": "lobby", **lobby})
            changed = _Changed(lobby)
            for viewer, shown in viewers:
                if self._lobby.get(viewer) is shown:
                    self._lobby[viewer] = lobby
                    if changed.since(shown):
                        viewer.push(push)

    async def push_tables(self) -> None:
        by_table: dict[Table, list[tuple[Viewer, _Followed]]] = {}
        for viewer, followed in self._tables.items():
            by_table.setdefault(followed.table, []).append((viewer, followed))
        await gather(self._push_table(table, viewers) for table, viewers in by_table.items())

    async def _push_table(self, table: Table, viewers: list[tuple[Viewer, _Followed]]) -> None:
        pages = self._service.daily_pages
        shared = await pages.table(table)
        changed = _Changed(shared)
        standings = pages.standings(table)
        without_attempt = Push({"type": "daily", "daily": shared | await standings.place(None)})

        async def push_to(viewer: Viewer, followed: _Followed) -> None:
            place = followed.place
            if not (place and followed.ended and followed.shared["total"] == shared["total"]):
                try:
                    attempt = followed.ended or await pages.attempt(table, viewer.player)
                    place = await standings.place(attempt)
                except Refusal:
                    return
                followed.ended = attempt if attempt and attempt.game.outcome else None
            if self._tables.get(viewer) is followed:
                followed.shared, followed.place = shared, place
                viewer.push(
                    Push({"type": "daily", "daily": shared | place}) if place["you"] else without_attempt
                )

        behind = []
        for viewer, followed in viewers:
            if changed.since(followed.shared):
                behind.append((viewer, followed))
            else:
                followed.shared = shared
        for start in range(0, len(behind), _VIEWERS_AT_ONCE):
            await gather(push_to(*pair) for pair in behind[start : start + _VIEWERS_AT_ONCE])
            await asyncio.sleep(_PAUSE_SECONDS)

    async def _read_lobby(self) -> Message:
        return {
            "games": await self._service.listing.live(0, DEFAULT_PAGE),
            "races": await self._service.races.open_races(0, DEFAULT_PAGE),
        }


class _Changed:
    """Compares a list with earlier ones, once for each: most viewers hold the very same object."""

    def __init__(self, current: Message) -> None:
        self._current = current
        self._compared: dict[int, tuple[Message, bool]] = {}

    def since(self, earlier: Message) -> bool:
        if id(earlier) not in self._compared:
            self._compared[id(earlier)] = earlier, earlier != self._current
        return self._compared[id(earlier)][1]
