"""What a player can tell a game, whether by key, by mouse or in words."""

import re

from napoleon.client import BadRequest, Game, Hint, IllegalMove, split_moves

DRAW = "stock-waste"
ACTIONS = ("undo", "redo", "hint", "collect", "resign", "draw")


def read_orders(line: str, extra: tuple[str, ...] = ()) -> list[str]:
    """The moves and command words in a typed line. If any part is unreadable, none is returned."""
    words = (*ACTIONS, *extra)
    parts = re.split(rf"\b({'|'.join(words)})\b", line.partition(";")[0].lower())
    try:
        return [order for part in parts for order in ([part] if part in words else split_moves(part))]
    except BadRequest as error:
        raise BadRequest(f"{error.message}; other words: {', '.join(words)}") from None


def advice(hint: Hint) -> str:
    if hint.move:
        return f"Hint: {hint.move} keeps the game winnable."
    if hint.verdict == "lost":
        return "No sequence of moves wins from here. Undo, and ask again."
    return "The solver could not decide this position in time."


class Controls:
    """Carries out orders, and remembers undone moves so that they can be made again."""

    def __init__(self, game: Game) -> None:
        self.game = game
        self._undone: list[str] = []
        self._hint: Hint | None = None
        self._known_seq = game.seq

    @property
    def hinted_move(self) -> str | None:
        """The last hint, while the board has not changed."""
        return self._hint.move if self._hint and self._known_seq == self.game.seq else None

    async def perform(self, order: str) -> str | None:
        """Returns what the player should be told, beyond the events. Raises the server's refusal."""
        game = self.game
        if game.seq != self._known_seq:
            # The game was played on from somewhere else.
            self._undone.clear()
        self._hint = None
        remark = None
        if order == "undo":
            self._undone += [event.move for event in (await game.undo())[:1] if event.move]
        elif order == "hint":
            self._hint = await game.hint()
            remark = advice(self._hint)
        elif order == "resign":
            await game.resign()
        else:
            events = await (game.collect() if order == "collect" else game.move(self._move_for(order)))
            remark = None if events else "No card can safely go home now."
            for event in events:
                self._undone = self._undone[:-1] if self._undone[-1:] == [event.move] else []
        self._known_seq = game.seq
        return remark

    def _move_for(self, order: str) -> str:
        if order != "redo":
            return DRAW if order == "draw" else order
        if not self._undone:
            raise IllegalMove("there is no move to redo")
        return self._undone[-1]
