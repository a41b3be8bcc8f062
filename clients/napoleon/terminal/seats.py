"""A shared table on the full screen: who is there and what they hold, and what you hold."""

import asyncio
from collections.abc import Callable
from contextlib import nullcontext, suppress

from napoleon.client import Game, NapoleonError, Table
from napoleon.protocol.tables import Hold, Seat

from .canvas import face
from .keys import Grip
from .words import name


class Seats:
    def __init__(self, game: Game) -> None:
        self._game = game
        self._table: Table | None = None
        self._holding: Hold | None = None
        self._hand_changed = asyncio.Event()

    async def follow(self, changed: Callable[[], None]) -> None:
        """Until this is cancelled, the others see you as present."""
        table = self._table = await self._game.watch_table()
        telling = asyncio.create_task(self._tell_holds(table))
        try:
            async for _ in table:
                changed()
        finally:
            telling.cancel()
            with suppress(NapoleonError):
                await table.unwatch()

    def hold(self, grip: Grip | None) -> None:
        size = (grip and grip.size) or 1
        cards = self._game.board[grip.pile][-size:] if grip else ()
        holding = Hold(grip.pile, cards[0], len(cards)) if grip and cards else None
        if holding != self._holding:
            self._holding = holding
            self._hand_changed.set()

    def line(self, last_maker: str | None) -> str | None:
        """It is cut at the screen's edge, so those who hold a card come first."""
        if self._table is None or self._game.over:
            return None
        seats = sorted(self._table.state.seats, key=lambda seat: seat.holding is None)
        return "At the table: " + " · ".join(_describe(seat, last_maker) for seat in seats)

    async def _tell_holds(self, table: Table) -> None:
        while True:
            self._hand_changed.clear()
            held = self._holding
            with suppress(NapoleonError):  # Whoever has lost their seat learns so from their next move.
                async with table.holding(held.pile, held.card, held.size) if held else nullcontext():
                    await self._hand_changed.wait()
            await self._hand_changed.wait()


def _describe(seat: Seat, last_maker: str | None) -> str:
    if seat.holding:
        return f"{name(seat.player)} holds {face(seat.holding.card)}"
    # A program may play without following the table.
    return name(seat.player) + ("" if seat.present or seat.player.id == last_maker else " (away)")
