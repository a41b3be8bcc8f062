"""A TV channel: one game after another, with spectators' reactions."""

import asyncio
from collections import Counter
from contextlib import suppress
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Container
from textual.widgets import Footer

from napoleon.client import Event, Feed, Game, GameOver, Showing
from napoleon.protocol.reactions import REACTIONS

from .. import tv, words
from ..canvas import Marks
from ..widgets import BoardView, Line
from .base import Page
from .board import arrival, narrate


class TvScreen(Page):
    AUTO_FOCUS = ""
    BINDINGS: ClassVar[list[BindingType]] = [
        *(Binding(str(key), f"react('{name}')", name.capitalize()) for key, name in enumerate(REACTIONS, 1)),
        Binding("m", "mute", "Mute"),
        Binding("escape", "back", "Back"),
    ]

    def __init__(self, channel: Feed[Showing]) -> None:
        super().__init__()
        self._channel = channel
        self._game: Game | None = None
        self._reactions: Counter[str] = Counter()
        self._muted = False
        self.heading, self.ticker, self.message = (Line(id=name) for name in ("title", "ticker", "message"))
        self._felt = Container(id="felt")

    def compose(self) -> ComposeResult:
        yield from (self.heading, self.ticker, self._felt, self.message, Footer(compact=True))

    def on_mount(self) -> None:
        self.attempt(lambda: tv.follow(self.client, self._channel, self._show))

    async def _show(self, game: Game | None, showing: Showing) -> None:
        self._game = game
        self._reactions.clear()
        self._show_reactions()
        await self._felt.remove_children()
        if game is None:
            self.heading.say("TV")
            self.message.say(tv.NOTHING_ON)
            return
        variant = self.navigator.variants[game.variant]
        await self._felt.mount(view := BoardView(variant))

        def draw(event: Event | None) -> None:
            now = event or game
            label = "Replay" if showing.replay else game.status.capitalize() if game.over else "Live"
            figures = f"{now.home}/{variant.cards} home", words.count(now.moves, "move")
            self.heading.say(self.titled("TV", label, words.name(game.player), variant.name, *figures))
            view.show(None if game.veiled else now.board, Marks(arrived=arrival(event)))
            self.message.say(narrate(event, game.maker(event)) if event else "")

        if not showing.replay:
            draw(None)
        counting = asyncio.create_task(self._count_reactions(game))
        try:
            async for event in tv.events(game, showing):
                draw(event)
        finally:
            counting.cancel()

    async def _count_reactions(self, game: Game) -> None:
        async for reaction in game.reactions():
            self._reactions[reaction.reaction] += reaction.count
            self._show_reactions()

    def _show_reactions(self) -> None:
        counts = (f"{name.capitalize()} {count}" for name, count in self._reactions.most_common())
        self.ticker.say("Reactions are muted." if self._muted else " · ".join(counts))

    def action_react(self, reaction: str) -> None:
        async def send() -> None:
            if self._game:
                with suppress(GameOver):
                    await self._game.react(reaction)

        self.attempt(send, "react")

    def action_mute(self) -> None:
        self._muted = not self._muted
        self._show_reactions()
