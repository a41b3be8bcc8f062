"""Steps through a game."""

from typing import ClassVar

from textual.binding import Binding, BindingType

from napoleon.client import Replay

from ..canvas import Marks
from ..words import count
from .table import TablePage, arrival, narrate

_SECONDS_A_STEP = 0.5


class ReplayScreen(TablePage):
    KEY_HELP = ("← and → step, Page Up and Page Down go ten steps, Home and End jump, and Space plays.",)
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("left", "step(-1)", "Back"),
        Binding("right", "step(1)", "Forward"),
        Binding("pageup", "step(-10)", show=False),
        Binding("pagedown", "step(10)", show=False),
        Binding("home", "jump(0)", "First"),
        Binding("end", "jump(-1)", "Last"),
        Binding("space", "autoplay", "Play"),
        Binding("question_mark", "rules", "Rules"),
        Binding("escape", "back", "Leave"),
    ]

    def __init__(self, replay: Replay) -> None:
        super().__init__(replay.variant)
        self.replay = replay
        self.step = 0
        self._playing = False

    def on_mount(self) -> None:
        self.set_interval(_SECONDS_A_STEP, self._tick)
        self._go(0)

    def action_step(self, steps: int) -> None:
        self._playing = False
        self._go(self.step + steps)

    def action_jump(self, index: int) -> None:
        self.action_step(index % len(self.replay.events) - self.step)

    def action_autoplay(self) -> None:
        self._playing = not self._playing

    def _tick(self) -> None:
        if self._playing:
            self._go(self.step + 1)

    def _go(self, step: int) -> None:
        replay, last = self.replay, len(self.replay.events) - 1
        self.step = max(0, min(step, last))
        self._playing &= self.step < last
        event = replay.events[self.step]
        self.heading.say(
            self.titled("Replay", replay.variant.name, replay.deal and f"#{replay.deal}", replay.player)
        )
        self.ticker.say(
            f"Step {self.step} of {last} · "
            f"{event.home}/{replay.variant.cards} home · {count(event.moves, 'move')}"
        )
        self.view.show(event.board, Marks(arrived=arrival(event)))
        self.message.say(narrate(event))
