"""The commands that a player gives a game, whether by key, by mouse or in words."""

import re
from collections.abc import AsyncIterator
from itertools import takewhile

from napoleon.client import BadRequest, Board, Event, Game, Hint, IllegalMove, Rewind, split_moves

from .keys import Move
from .words import count

DRAW = "stock-waste"
ACTIONS = ("undo", "redo", "hint", "collect", "resign", "draw", "rewind", "show")


def read_commands(line: str, extra: tuple[str, ...] = ()) -> list[str]:
    """The moves and command words in a typed line. If any part is unreadable, none is returned."""
    words = (*ACTIONS, *extra)
    parts = re.split(rf"\b({'|'.join(words)})\b", line.partition(";")[0].lower())
    try:
        return [command for part in parts for command in ([part] if part in words else split_moves(part))]
    except BadRequest as error:
        raise BadRequest(f"{error.message}; other words: {', '.join(words)}") from None


def advice(hint: Hint, board: Board, to_rewind: str) -> str:
    reason = f" {hint.reason}" if hint.reason else ""
    if hint.move == DRAW:
        return f"Hint: {hint.move} keeps the game winnable. It draws a card.{reason}"
    if hint.move:
        cards = " ".join(Move.read(hint.move).cards(board))
        return f"Hint: {hint.move} keeps the game winnable. It moves {cards}.{reason}"
    if hint.verdict == "lost":
        return f"No sequence of moves wins from here. {to_rewind} to go back to where one does."
    return "The solver could not decide this position in time."


def way_back(rewind: Rewind) -> str:
    if rewind.undone:
        return f"Took back {count(rewind.undone, 'move')}, to the last position that is proven winnable."
    if rewind.verdict == "winnable":
        return "This position can still be won, so no move was taken back."
    return "No position of this game is proven winnable, so no move was taken back."


class Controls:
    """Carries out commands, and remembers what was undone so that it can be done again."""

    def __init__(self, game: Game, to_rewind: str = "Type rewind") -> None:
        self.game = game
        self._to_rewind = to_rewind
        self._undone: list[str] = []
        """Moves and collects, the next to redo last."""
        self._hint: Hint | None = None
        self._board = None if game.veiled else game.board
        """As the last command left it. Any other board was reached from another device."""
        self._seen = game.seq

    def look(self) -> None:
        """The commands that follow are meant for this board, and for what they themselves make of it."""
        self._seen = self.game.seq

    @property
    def hint(self) -> Hint | None:
        """The last hint, while the board has not changed."""
        return self._hint if self._hint and self._board == self.game.board else None

    @property
    def hinted_move(self) -> str | None:
        return self.hint.move if self.hint else None

    async def follow_hint(self) -> AsyncIterator[None]:
        """Plays the last hint's win, pausing before each move. Stops if somebody else moves meanwhile."""
        for move in (self.hint and self.hint.line) or ():
            yield
            if self.game.board != self._board:
                return
            await self.perform(move)

    async def perform(self, command: str) -> str | None:
        """Returns what the player should be told, beyond the events. Raises the server's refusal."""
        game = self.game
        if game.board != self._board:
            self._undone.clear()
        self._hint = None
        remark = None
        events: tuple[Event, ...] = ()
        seen = self._seen if game.shared else None
        if command == "undo":
            events = await game.undo(whole=True, seq=seen)
            self._undone.append("collect" if len(events) > 1 else events[0].move or "")
        elif command == "hint":
            self._hint = await game.hint()
            remark = advice(self._hint, game.board, self._to_rewind)
        elif command == "rewind":
            if (rewind := await game.rewind()).undone:
                self._undone.clear()
            remark = way_back(rewind)
            self.look()
        elif command == "resign":
            await game.resign()
        else:
            play = self._play_for(command)
            events = await (game.collect(seq=seen) if play == "collect" else game.move(play, seq=seen))
            if not events:
                remark = "No card can safely go home now."
            elif self._undone[-1:] == ["collect" if len(events) > 1 else events[0].move]:
                self._undone.pop()
            else:
                self._undone.clear()
        # The reply to a command that was sent twice also holds what others did after it.
        if own := list(takewhile(lambda event: not game.by_partner(event), events)):
            self._seen = own[-1].seq
        self._board = game.board
        return remark

    def _play_for(self, command: str) -> str:
        if command != "redo":
            return DRAW if command == "draw" else command
        if not self._undone:
            raise IllegalMove("there is no move to redo")
        return self._undone[-1]
