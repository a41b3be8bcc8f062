"""The full-screen client under Textual's pilot, at 80 x 24."""

from contextlib import asynccontextmanager

import pytest
from textual import events

from napoleon.terminal.app import NapoleonApp
from napoleon.terminal.keys import Grip
from napoleon.terminal.screens.play import PlayScreen
from tests.support.waiting import eventually

MARKUP = "[b]x[/] [@click=q]"


class Terminal:
    def __init__(self, pilot):
        self.pilot, self.app = pilot, pilot.app

    @property
    def strips(self):
        return self.app.screen._compositor.render_strips()

    @property
    def text(self):
        return "\n".join(strip.text for strip in self.strips)

    async def shows(self, *texts):
        try:
            await eventually(lambda: all(text in self.text for text in texts))
        except TimeoutError:
            pytest.fail(f"{texts} not in:\n{self.text}")

    async def press(self, *keys):
        await self.pilot.press(*keys)
        await self.settle()

    async def settle(self):
        if isinstance(self.app.screen, PlayScreen) and self.app.client.connected:
            await self.app.screen.settled()

    async def paste(self, text):
        self.app.post_message(events.Paste(text))
        await self.pilot.pause()
        await self.settle()

    def place(self, pile, depth=None):
        view = self.app.screen.view
        return view, next(xy for xy, spot in view.spots.items() if spot == Grip(pile, depth))

    async def click(self, pile, depth=None):
        await self.pilot.click(*self.place(pile, depth))
        await self.settle()


@asynccontextmanager
async def terminal(client, opening=None, tab="play"):
    app = NapoleonApp(client, await client.variants() if client else {}, opening, tab)
    app.animation_level = "none"
    async with app.run_test(size=(80, 24), notifications=True) as pilot:
        yield Terminal(pilot)


async def line(game):
    return [event.move for event in await game.history() if event.kind == "moved"]
