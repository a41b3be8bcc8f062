"""Your own game: moves by two keys, by mouse, or typed."""

import asyncio
from contextlib import suppress
from functools import partial
from typing import ClassVar

from textual import events
from textual.binding import Binding, BindingType

from napoleon.client import Board, Event, Game, IllegalMove, NapoleonError, VariantInfo

from .. import words
from ..canvas import Marks, face
from ..controls import DRAW, Controls, read_commands
from ..inputs import Action, InputQueue
from ..keys import ANY_FOUNDATION, Grip, Move, pile_keys
from ..widgets import BoardView
from .board import arrival, narrate
from .dialogs import Confirmation, Reading
from .watch import WatchScreen

_IDLE_SECONDS = 2
_LINE_WIDTH = 78
_SECONDS_A_SHOWN_MOVE = 0.6
_SEARCHES = ("hint", "rewind")


class PlayScreen(WatchScreen):
    KEY_HELP = (
        "To move, press the key above a pile and then its target's, or click both. ▸ marks legal targets.",
        "f, or the same pile again, sends the card to a foundation. d or Space draws from the stock.",
        "With a pile picked up, ↑ and ↓ set the length of a run, Tab lists its cards, and Esc puts it down.",
        "Enter lets you type moves, such as t3-f1. h again plays the hint. g gives up. N deals a new game.",
        "r redoes. R goes back to the last position that can be won. S plays a win, until any key stops it.",
        *WatchScreen.KEY_HELP,
    )
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("u", "command('undo')", "Undo"),
        Binding("r", "command('redo')", show=False),
        Binding("h", "hint", "Hint"),
        Binding("R", "coach('rewind')", "Rewind"),
        Binding("S", "coach('show')", "Show"),
        Binding("c", "command('collect')", "Collect"),
        Binding("enter,colon", "type", "Type"),
        Binding("g", "resign", "Give up"),
        Binding("space", "command('draw')", show=False),
        Binding("up", "resize(1)", show=False),
        Binding("down", "resize(-1)", show=False),
        Binding("tab", "inspect", show=False),
        Binding("N", "again", show=False),
        Binding("e", "replay", show=False),
        Binding("escape", "cancel", show=False),
    ]

    def __init__(self, game: Game, variant: VariantInfo) -> None:
        super().__init__(game, variant)
        self.controls = Controls(game, "Press R")
        self.held: Grip | None = None
        self._keys = pile_keys(variant)
        self._typed: str | None = None
        self._stuck_on: Board | None = None
        self._inputs = InputQueue(self._say)
        self._unsent: list[str] = []
        """What is left of a typed or pasted line."""
        self._sent: str | None = None
        """The command that the server has yet to answer."""
        self._showing: asyncio.Event | None = None
        """While a win is being shown. Setting it stops that."""

    def on_mount(self) -> None:
        self.attempt(self._inputs.run)
        self.attempt(self._warn_if_stuck, "stuck")

    async def settled(self) -> None:
        """Waits until every key and click so far has had its effect."""
        await self._inputs.join()

    def _say(self, remark: str | None) -> None:
        if remark is not None:
            self.remark = remark
        self.redraw()

    def _queue(self, act: Action) -> None:
        if self.client.connected:
            if not self._inputs.busy:
                self.controls.look()
            self._inputs.put(act)
        else:
            self._say("No connection to the server, so that was not played. Your game is safe.")

    async def on_key(self, event: events.Key) -> None:
        """Takes every key here, in order. Bindings and focus lag behind keys that arrive in a burst."""
        event.stop()
        piles = {key: pile for pile, key in self._keys.items()} | {ANY_FOUNDATION: ANY_FOUNDATION}
        if isinstance(self.app.screen, Confirmation):
            # The key was routed here just before the dialog opened.
            self.app.screen.post_message(events.Key(event.key, event.character))
        elif self._showing:
            self._showing.set()
        elif self._typed is not None:
            self._edit(self._typed, event)
        elif pile := piles.get(event.character or ""):
            self._queue(partial(self._pick, Grip(pile)))
        elif bound := self.active_bindings.get(event.key):
            await self.app.run_action(bound.binding.action, bound.node)

    def _edit(self, typed: str, event: events.Key) -> None:
        if event.key in ("enter", "escape"):
            self._typed = None
            if event.key == "enter":
                self._queue(lambda: self._perform(*read_commands(typed)))
        elif event.key == "backspace":
            self._typed = typed[:-1]
        elif event.is_printable:
            self._typed = typed + (event.character or "")
        self.redraw()

    def on_board_view_picked(self, message: BoardView.Picked) -> None:
        if self._showing:
            self._showing.set()
        else:
            self._queue(partial(self._pick, message.spot))

    async def _pick(self, spot: Grip | None) -> None:
        held, self.held = self.held, None
        if spot is None or self.game.over:
            return
        if spot.pile == "stock":
            await self._perform(DRAW)
        elif held is None:
            if spot.pile == ANY_FOUNDATION:
                self.remark = "Pick a pile first; then f sends its card to a foundation."
            elif self.game.board[spot.pile]:
                self.held = spot
            else:
                self.remark = f"{spot.pile} is empty."
        elif spot.size and self._picks_anew(held, spot):
            self.held = spot
        elif spot.pile in (held.pile, ANY_FOUNDATION):
            await self._send_home(held, explain=spot.pile == ANY_FOUNDATION)
        else:
            # A move that is not legal goes to the server too, which explains the rule.
            move = held.moves(self.game.legal).get(spot.pile, Move(held.pile, spot.pile))
            await self._perform(str(move))

    def _picks_anew(self, held: Grip, clicked: Grip) -> bool:
        """Whether a click on a card picks that card up, in place of moving the held one."""
        if clicked.pile == held.pile:
            return clicked.size != 1
        return clicked.pile not in (*held.moves(self.game.legal), *self.variant.foundations)

    async def _send_home(self, held: Grip, *, explain: bool) -> None:
        foundations = self.variant.foundations
        moves = [move for target, move in held.moves(self.game.legal).items() if target in foundations]
        if len({foundations[move.target].builds for move in moves}) > 1:
            self.held = held
            self.remark = "Two foundations take this card. Choose one."
        elif moves:
            await self._perform(str(moves[0]))
        elif explain:
            raise IllegalMove("no foundation takes that card now")

    async def _perform(self, *commands: str) -> None:
        self.held, self._unsent = None, list(commands)
        try:
            while self._unsent:
                command = self._unsent.pop(0)
                self._sent = "hint" if command == "show" else command
                if self._sent in _SEARCHES:
                    self._inputs.refuse_until_done()
                self.redraw()
                if remark := await self.controls.perform(self._sent):
                    self.remark = remark
                if command == "show" and self.controls.hinted_move:
                    await self._show_win()
        finally:
            self._sent, self._unsent = None, []

    async def _show_win(self) -> None:
        """Stops only between moves, so that no move is left unanswered."""
        self._sent, self._unsent, self.remark = None, [], ""
        stopped = self._showing = asyncio.Event()
        try:
            async for _ in self.controls.follow_hint():
                self.redraw()
                with suppress(TimeoutError):
                    await asyncio.wait_for(stopped.wait(), _SECONDS_A_SHOWN_MOVE)
                if stopped.is_set():
                    self.remark = "Stopped. Play on from here, or press S again."
                    break
        finally:
            self._showing = None

    def happened(self, event: Event) -> None:
        if self.held and (event.kind == "reset" or self.game.over or not self.game.board[self.held.pile]):
            self.held = None
        if event.move and event.kind != "hinted" and self.game.by_partner(event):
            move = Move.read(event.move)
            if self.held and self.held.pile in (move.source, move.target):
                self.held = None
        if event.kind == "ended":
            self.refresh_bindings()
        self.attempt(self._warn_if_stuck, "stuck")

    async def _warn_if_stuck(self) -> None:
        await asyncio.sleep(_IDLE_SECONDS)
        board = self.game.board
        with suppress(NapoleonError):
            if self.game.status == "playing" and await self.game.stuck():
                self._stuck_on = board
                self.redraw()

    def redraw(self) -> None:
        super().redraw()
        self.seats.hold(self.held and self.marks().held)

    def marks(self) -> Marks:
        if self.held:
            moves = self.held.moves(self.game.legal)
            sizes = [move.size for move in moves.values()] or [1]
            size = self.held.size if self.held.size in sizes else max(sizes)
            return Marks(Grip(self.held.pile, size), tuple(moves))
        if hinted := self.controls.hinted_move:
            move = Move.read(hinted)
            return Marks(Grip(move.source, move.size), (move.target,))
        return Marks(arrived=arrival(self.last))

    def lines(self) -> list[str]:
        game = self.game
        if self._typed is not None:
            return [f"> {self._typed[-70:]}_", "Type moves such as t3-f1, then Enter. Esc cancels."]
        if self._showing:
            return ["Showing a win. Any key stops it.", narrate(self.last) if self.last else ""]
        if self._sent in _SEARCHES:
            return ["Thinking…" + " Esc calls the hint off." * (self._sent == "hint"), self.remark]
        if self._sent:
            more = f", then {len(self._unsent)} more, which Esc drops" if self._unsent else ""
            return [f"Sending {self._sent}{more}…", self.remark]
        if game.over:
            result = (
                f"You won in {words.count(game.moves, 'move')}!"
                if game.status == "won"
                else f"Game {game.status}."
            )
            further = "N deals again" if game.mode == "casual" else "s shows the standings"
            return [
                f"{result} {further}, e {'reviews' if game.deal else 'replays'}, Esc goes back.",
                self.remark,
            ]
        if self.held:
            return [self._choices(self.held), self.remark]
        if hinted := self.controls.hinted_move:
            return self._hint_lines(Move.read(hinted))
        if self.remark:
            return [self.remark]
        way_back = "R goes back to the last position that can be won." if game.mode == "casual" else ""
        if game.status == "blocked":
            return ["No legal move is left. Press u to undo, or g to give up.", way_back]
        if self._stuck_on == game.board:
            return ["No sequence of moves brings another card home. Undo, or give up.", way_back]
        return [
            narrate(self.last, self.game.maker(self.last))
            if self.last
            else "Press a pile's key and then its target's, or click both."
        ]

    def ticker_line(self) -> str:
        if (hint := self.controls.hint) and hint.relies_on_stock:
            return "This hint relies on the order of the hidden stock."
        return super().ticker_line()

    def _hint_lines(self, move: Move) -> list[str]:
        # Only the first sentence: the ticker has room for the one about the stock.
        reason = "".join(((self.controls.hint and self.controls.hint.reason) or "").partition(".")[:2])
        if move.source == "stock":
            return ["Hint: a draw keeps the game winnable. Press d, or h again.", reason]
        cards = [face(card) for card in move.cards(self.game.board)]
        what = cards[0] if move.size == 1 else f"the run {cards[0]} to {cards[-1]}"
        longest = Grip(move.source).moves(self.game.legal)[move.target]
        shorten = "" if move == longest else f", ↓ until {words.count(move.size, 'card')} marked,"
        hint = f"Hint: {what} from {move.source} to {move.target}"
        keys = f"Press {self._keys[move.source]}{shorten} then {self._keys[move.target]}, or h again."
        whole = f"{hint} keeps the game winnable. {keys}"
        return [whole, reason] if len(whole) <= _LINE_WIDTH else [f"{hint}. {reason}", keys]

    def _choices(self, held: Grip) -> str:
        card = f"{face(self.game.board.top(held.pile) or '')} from {held.pile}"
        if moves := held.moves(self.game.legal).values():
            targets = (
                f"{self._keys.get(m.target, '')}·{m.target}{f'x{m.size}' * (m.size > 1)}" for m in moves
            )
            return f"{card} can go to: {'  '.join(targets)}"
        if held.pile in self.game.board.locked:
            return f"{card} is locked until {self.variant.locks[held.pile].condition}."
        return f"{card} has no legal move."

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        if action in ("command", "hint", "coach", "type", "resign") and self.game.over:
            return False
        if parameters == ("draw",):
            return "stock" in self.variant.piles
        if action in ("hint", "coach", "again"):
            return self.game.mode == "casual"
        return super().check_action(action, parameters)

    def action_command(self, command: str) -> None:
        self._queue(partial(self._perform, command))

    def action_coach(self, command: str) -> None:
        self.action_command(command)

    def action_hint(self) -> None:
        self._queue(lambda: self._perform(self.controls.hinted_move or "hint"))

    def action_resize(self, change: int) -> None:
        async def resize() -> None:
            if self.held and (shown := self.marks().held):
                sizes = [move.size for move in map(Move.read, self.game.legal) if move.source == shown.pile]
                wanted = (shown.size or 1) + change
                self.held = Grip(shown.pile, wanted if wanted in sizes else shown.size)

        self._queue(resize)

    def action_inspect(self) -> None:
        if self.held:
            cards = " ".join(map(face, self.game.board[self.held.pile]))
            self.app.push_screen(Reading(f"{self.held.pile}, from the bottom to the top:", cards))

    def action_resign(self) -> None:
        self.app.push_screen(
            Confirmation("Give up this game?"), lambda yes: self.action_command("resign") if yes else None
        )

    def action_again(self) -> None:
        self.open(lambda: self.client.new(self.game.variant), replace=True)

    def action_type(self) -> None:
        self._typed = ""
        self.redraw()

    def action_cancel(self) -> None:
        if self._sent == "hint":
            self._inputs.cancel()
            self._say("The hint is called off.")
        elif self._unsent:
            self._unsent.clear()
            self._say("The rest of the line was not played.")
        elif self.held or (self._inputs.busy and not self._inputs.refusing):
            self._inputs.put(partial(self._pick, None))
        else:
            self.action_back()

    def on_paste(self, event: events.Paste) -> None:
        lines = event.text.splitlines()
        if self._typed is None:
            self._queue(
                lambda: self._perform(*(command for line in lines for command in read_commands(line)))
            )
        else:
            self._typed += " ".join(line.partition(";")[0] for line in lines)
            self.redraw()
