"""The frame of every screen that shows a board."""

from textual.app import ComposeResult
from textual.containers import Container
from textual.widgets import Footer

from napoleon.client import Event, Player, VariantInfo

from ..canvas import face
from ..keys import Grip, Move
from ..widgets import BoardView, Line
from ..words import name, rules
from .base import Page
from .dialogs import Reading

_LEGEND = "In a long pile, ↓5 stands for five cards that run down in suit, and +5 for any five. T is the 10."


class BoardPage(Page):
    AUTO_FOCUS = ""
    KEY_HELP: tuple[str, ...] = ()

    def __init__(self, variant: VariantInfo) -> None:
        super().__init__()
        self.variant = variant
        self.heading, self.ticker, self.message = (Line(id=name) for name in ("title", "ticker", "message"))
        self.view = BoardView(variant)

    def compose(self) -> ComposeResult:
        yield self.heading
        yield self.ticker
        yield Container(self.view, id="felt")
        yield self.message
        yield Footer(compact=True)

    def action_rules(self) -> None:
        self.app.push_screen(
            Reading(self.variant.name, "", *rules(self.variant), "", *self.KEY_HELP, _LEGEND)
        )


def arrival(event: Event | None) -> Grip | None:
    """The cards that an event has put down."""
    if event is None or event.move is None or event.kind not in ("moved", "undone"):
        return None
    move = Move.read(event.move)
    return Grip(move.target if event.kind == "moved" else move.source, move.size)


def narrate(event: Event, maker: Player | None = None) -> str:
    if maker and event.kind not in ("dealt", "ended"):
        return f"{name(maker)}: {narrate(event)}"
    cards = " ".join(map(face, event.cards))
    if event.kind == "moved":
        return f"Moved {cards}: {event.move}." if event.move else "A move was made."
    if event.kind == "undone":
        return f"Took back {event.move or 'a move'}."
    if event.kind == "ended":
        return f"The game is over: {event.outcome}."
    return {
        "dealt": "The cards are dealt.",
        "hinted": "A hint was asked for.",
        "opened": "Opened the table.",
        "joined": "Joined the table.",
        "left": "Left the table.",
        "removed": "Removed a guest.",
        "reset": "The server lost the last moves. The game goes on from this board.",
    }.get(event.kind, "")
