"""The board, and text and grids that never read their contents as markup."""

from collections.abc import Iterable, Sequence

from rich.cells import cell_len
from rich.text import Text
from textual import events
from textual.message import Message
from textual.widget import Widget
from textual.widgets import DataTable, Static

from napoleon.client import Board, VariantInfo

from .canvas import Marks
from .keys import Grip
from .layouts import draw
from .words import VEILED, safe

Row = tuple[str, Sequence[str]]
"""A key that names the row through updates, and its cells."""


class BoardView(Widget):
    ALLOW_SELECT = False

    class Picked(Message):
        """A click on a card, a pile or neither, or a drop on a pile."""

        def __init__(self, spot: Grip | None) -> None:
            super().__init__()
            self.spot = spot

    def __init__(self, variant: VariantInfo) -> None:
        super().__init__()
        self.variant = variant
        self.board: Board | None = None
        self.marks = Marks()
        self.spots: dict[tuple[int, int], Grip] = {}
        self._pressed: Grip | None = None

    def show(self, board: Board | None, marks: Marks) -> None:
        if (board, marks) != (self.board, self.marks):
            self.board, self.marks = board, marks
            self.refresh()

    def render(self) -> Text:
        if self.board is None:
            return Text("\n" * 8 + VEILED.center(80))
        canvas = draw(self.variant, self.board, self.marks, self.size.height)
        self.spots = canvas.spots
        return canvas.text()

    def on_mouse_down(self, event: events.MouseDown) -> None:
        self._pressed = self.spots.get((event.x, event.y))
        self.post_message(self.Picked(self._pressed))

    def on_mouse_up(self, event: events.MouseUp) -> None:
        """Ends a drag."""
        spot, pressed, self._pressed = self.spots.get((event.x, event.y)), self._pressed, None
        held = self.marks.held
        if spot and pressed and held and held.pile == pressed.pile != spot.pile:
            self.post_message(self.Picked(Grip(spot.pile)))


class Line(Static):
    """Plain text."""

    def __init__(self, text: str = "", *, id: str | None = None) -> None:
        super().__init__(id=id, markup=False)
        self.text = ""
        self.say(text)

    def say(self, *lines: str) -> None:
        text = "\n".join(map(safe, lines))
        if text != self.text:
            self.text = text
            self.update(text)


class Grid(DataTable[Text]):
    """Rows of plain text. The cursor stays on its row when they change."""

    def __init__(self, *headings: str, id: str | None = None) -> None:
        super().__init__(id=id, cursor_type="row")
        self._headings = headings
        self._shown: list[Row] | None = None

    @property
    def chosen(self) -> str | None:
        return self._shown[self.cursor_row][0] if self._shown else None

    def fill(self, rows: Iterable[Row], bold: str | None = None) -> None:
        rows = list(dict(rows).items())
        if rows == self._shown:
            return
        chosen, keys = self.chosen, [key for key, _ in rows]
        self._shown = rows
        self.clear(columns=True)
        # DataTable measures its columns after drawing, and may stay too narrow, so it is given widths.
        for column in zip(self._headings, *(cells for _, cells in rows), strict=True):
            self.add_column(column[0], width=max(cell_len(safe(cell)) for cell in column))
        for key, cells in rows:
            self.add_row(*(Text(safe(cell), "bold" if key == bold else "") for cell in cells), key=key)
        self.move_cursor(row=keys.index(chosen) if chosen in keys else 0)
