"""Steps through a game, with its review, and lets the player take over at any board."""

from typing import ClassVar

from textual.binding import Binding, BindingType

from napoleon.client import Analysis, Event, NapoleonError, Replay

from .. import review
from ..canvas import Marks
from ..keys import Grip, Move
from ..words import sentence
from .base import AskForReview
from .board import BoardPage, arrival, narrate

_SECONDS_A_STEP = 0.5


class ReplayScreen(BoardPage):
    KEY_HELP = (
        "← and → step, Page Up and Page Down go ten steps, Home and End jump, and Space plays.",
        "n goes to the losing move, or to a win's next detour. w shows a win, and w again the game.",
        "p begins a practice game from the board that is showing.",
    )
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("left", "step(-1)", show=False),
        Binding("right", "step(1)", "Step", key_display="←→"),
        Binding("pageup", "step(-10)", show=False),
        Binding("pagedown", "step(10)", show=False),
        Binding("home", "jump(0)", show=False),
        Binding("end", "jump(-1)", show=False),
        Binding("space", "autoplay", "Run"),
        Binding("n", "finding", "Mistake"),
        Binding("w", "win", "Win"),
        Binding("p", "practise", "Play from here"),
        Binding("question_mark", "rules", "Help"),
        Binding("escape", "back", "Leave"),
    ]

    def __init__(self, replay: Replay, analysis: Analysis | AskForReview | None = None) -> None:
        """`analysis` may be a way to ask for it."""
        super().__init__(replay.variant)
        self.replay = self._played = replay
        self.step = 0
        self._playing = False
        self._analysis = analysis if isinstance(analysis, Analysis) else None
        self._ask = None if isinstance(analysis, Analysis) else analysis
        self._remark = "Reviewing…" if self._ask else ""

    def on_mount(self) -> None:
        self.set_interval(_SECONDS_A_STEP, self._tick)
        self.attempt(self._review)
        self._go(0)
        self.action_finding()

    async def _review(self) -> None:
        if self._ask:
            self._analysis, self._remark = await self._ask(), ""
            self.refresh_bindings()
            self._go(self.step)

    def refused(self, error: NapoleonError) -> None:
        self._remark = sentence(error.message)
        self._go(self.step)

    def _findings(self) -> list[int]:
        """The steps worth a look: the last board that could be won, or those before a win's detours."""
        if self._analysis is None:
            return []
        if self._analysis.line:
            losing = self._analysis.losing_seq
            return [losing - 2 if losing else (self._analysis.last_winnable_seq or 1) - 1]
        return [detour.first_seq - 2 for detour in self._analysis.detours]

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        offered = {
            "finding": self._findings(),
            "win": self._analysis and self._analysis.line,
            "practise": self.replay.deal,
        }
        return bool(offered.get(action, True))

    def action_step(self, steps: int) -> None:
        self._playing = False
        if self._analysis or not self._ask:
            self._remark = ""
        self._go(self.step + steps)

    def action_jump(self, index: int) -> None:
        self.action_step(index % len(self.replay.events) - self.step)

    def action_autoplay(self) -> None:
        self._playing = not self._playing

    def action_finding(self) -> None:
        if steps := self._findings():
            self.replay = self._played
            self.action_jump(next((step for step in steps if step > self.step), steps[0]))

    def action_win(self) -> None:
        if self._analysis and self._analysis.last_winnable_seq:
            self.replay = (
                self._played.best_play(self._analysis) if self.replay is self._played else self._played
            )
            self.action_jump(self._analysis.last_winnable_seq - 1)

    def action_practise(self) -> None:
        self._playing, event = False, self.replay.events[self.step]
        if event.home == self.variant.cards:
            self._remark = "All the cards are home here. Step back first."
            self._go(self.step)
        else:
            self.attempt(lambda: self.navigator.practise(self.replay, event.seq), "open")

    def _tick(self) -> None:
        if self._playing:
            self._go(self.step + 1)

    def _go(self, step: int) -> None:
        replay, last = self.replay, len(self.replay.events) - 1
        self.step = max(0, min(step, last))
        self._playing &= self.step < last
        event = replay.events[self.step]
        title = "Replay" if replay is self._played else "A win"
        self.heading.say(
            self.titled(title, replay.variant.name, replay.deal and f"#{replay.deal}", replay.player)
        )
        self.ticker.say(
            f"Step {self.step} of {last} · "
            f"{event.home}/{replay.variant.cards} home · move {len(replay.line(event.seq))}"
        )
        note, marks = self._annotation(event)
        self.view.show(event.board, marks)
        self.message.say(note, self._remark or (review.finding(self._analysis) if self._analysis else ""))

    def _annotation(self, event: Event) -> tuple[str, Marks]:
        analysis, marks = self._analysis, Marks(arrived=arrival(event))
        told = narrate(event, self._played.maker(event))
        if analysis and self.replay is self._played:
            if event.seq == analysis.losing_seq:
                return f"{told} This lost the game.", marks
            if event.seq + 1 == analysis.losing_seq and analysis.better_move:
                better = Move.read(analysis.better_move)
                marks = Marks(Grip(better.source, better.size), (better.target,))
                return "The last board that could be won. The better move is marked; w shows the win.", marks
            if event.seq == analysis.last_winnable_seq and analysis.line:
                return f"{told} The game can be won from here; w shows how.", marks
            for detour in analysis.detours:
                if detour.first_seq - 1 <= event.seq < detour.last_seq:
                    steps = f"Steps {detour.first_seq - 1} to {detour.last_seq - 1}"
                    return f"{steps} {review.shortcut(detour)}.", marks
        return told, marks
