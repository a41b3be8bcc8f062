"""A puzzle: moves by two keys or by mouse, and then its solution and its trap to step through."""

from typing import ClassVar

from textual import events
from textual.binding import Binding, BindingType

from napoleon.client import IllegalMove, Puzzle, PuzzleResult, VariantInfo

from ..canvas import Marks
from ..keys import ANY_FOUNDATION, Grip, Move, pile_keys
from ..puzzle import board_after, legal_after, task, verdict
from ..widgets import BoardView
from ..words import sentence
from .board import BoardPage

_AFTER_THE_ANSWER = ("step", "switch", "practise", "next")


class PuzzleScreen(BoardPage):
    KEY_HELP = (
        "To move, press the key above a pile and then its target's, or click both. f is any foundation.",
        "You can undo until the last move, which is your answer. Only your first answer is rated.",
    )
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("u", "undo", "Undo"),
        Binding("g", "give_up", "Give up"),
        Binding("left", "step(-1)", "Back"),
        Binding("right", "step(1)", "Forward"),
        Binding("t", "switch", "Trap or solution"),
        Binding("p", "practise", "Play from here"),
        Binding("N", "next", "Next"),
        Binding("question_mark", "rules", "Rules"),
        Binding("escape", "cancel", show=False),
    ]

    def __init__(self, puzzle: Puzzle, variant: VariantInfo) -> None:
        super().__init__(variant)
        self.puzzle = puzzle
        self.result: PuzzleResult | None = None
        self.moves: list[str] = []
        """Those that lead to the board on the screen."""
        self._line: tuple[str, ...] = ()
        self._held: Grip | None = None
        self._answered = False
        self._piles = {key: pile for pile, key in pile_keys(variant).items()} | {
            ANY_FOUNDATION: ANY_FOUNDATION
        }

    def on_mount(self) -> None:
        self._redraw()

    async def on_key(self, event: events.Key) -> None:
        """Takes every key here, in order. Bindings lag behind keys that arrive in a burst."""
        event.stop()
        if not self._answered and (pile := self._piles.get(event.character or "")):
            self._pick(pile)
        elif bound := self.active_bindings.get(event.key):
            await self.app.run_action(bound.binding.action, bound.node)

    def on_board_view_picked(self, message: BoardView.Picked) -> None:
        if message.spot and not self._answered:
            self._pick(message.spot.pile)

    def _pick(self, pile: str) -> None:
        held, self._held, remark = self._held, None, ""
        if held is None:
            self._held = Grip(pile) if board_after(self.puzzle, self.moves).get(pile) else None
        elif pile not in (held.pile, ANY_FOUNDATION):
            remark = self._play(Move(held.pile, pile))
        else:
            homes = [move for move in self._targets(held).values() if move.target in self.variant.foundations]
            if len(homes) > 1:
                self._held, remark = held, "Two foundations take this card. Choose one."
            elif homes:
                self._play(homes[0])
        self._redraw(remark)

    def _targets(self, held: Grip) -> dict[str, Move]:
        return held.moves(legal_after(self.puzzle, self.moves))

    def _play(self, move: Move) -> str:
        """Gives the reason, if the move is refused."""
        try:
            board_after(self.puzzle, [*self.moves, str(move)])
        except IllegalMove as error:
            return sentence(error.message)
        self.moves.append(str(move))
        if len(self.moves) == self.puzzle.moves:
            self._answer()
        return ""

    def _answer(self) -> None:
        async def send() -> None:
            try:
                self.result = result = await self.client.answer_puzzle(self.puzzle, self.moves)
            finally:
                self._answered = self.result is not None
            self._line = tuple(self.moves) if result.trapped else result.solution
            self.moves = list(self._line) if result.solved or result.trapped else []
            self.refresh_bindings()
            self._redraw()

        self._answered, self._held = True, None
        self.attempt(send)

    def _redraw(self, remark: str = "") -> None:
        puzzle, held, result = self.puzzle, self._held, self.result
        self.heading.say(self.titled("Puzzle", self.variant.name, f"rated {puzzle.rating}"))
        self.ticker.say(f"{self.client.server}/puzzle/{puzzle.id}")
        arrived = Grip(Move.read(self.moves[-1]).target, 1) if self.moves else None
        marks = Marks(Grip(held.pile, 1), tuple(self._targets(held))) if held else Marks(arrived=arrived)
        self.view.show(board_after(puzzle, self.moves), marks)
        made = f"{len(self.moves)} of {puzzle.moves} moves"
        if result:
            name = "Solution" if self._line == result.solution else "The trap, which loses"
            self.message.say(verdict(result), f"{name}: {' '.join(self._line)} · {made}")
        else:
            self.message.say(task(puzzle), remark or ("Checking…" if self._answered else f"{made} made."))

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        if action == "switch":
            return bool(self.result and self.result.trap)
        if action in _AFTER_THE_ANSWER:
            return self.result is not None
        return not (self._answered and action in ("undo", "give_up"))

    def action_undo(self) -> None:
        self._held, self.moves = None, self.moves[:-1]
        self._redraw()

    def action_give_up(self) -> None:
        self.moves = []
        self._answer()

    def action_step(self, change: int) -> None:
        self.moves = list(self._line[: max(0, len(self.moves) + change)])
        self._redraw()

    def action_switch(self) -> None:
        assert self.result and self.result.trap
        self._line = self.result.trap if self._line == self.result.solution else self.result.solution
        self.moves = []
        self._redraw()

    def action_practise(self) -> None:
        if result := self.result:
            self.open(lambda: self.client.practise_puzzle(self.puzzle, result, self.moves))

    def action_next(self) -> None:
        self.open(self.client.next_puzzle, replace=True)

    def action_cancel(self) -> None:
        if self._held:
            self._held = None
            self._redraw()
        else:
            self.action_back()
