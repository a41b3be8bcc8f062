"""Where the piles lie. Every layout fits 80 columns and 19 lines."""

from napoleon.client import Board, VariantInfo

from .canvas import Canvas, Marks
from .keys import Grip, piles_of

WIDTH, HEIGHT = 80, 19
_ARROWS = {"up": "↑", "down": "↓"}


def draw(variant: VariantInfo, board: Board, marks: Marks, height: int = HEIGHT) -> Canvas:
    canvas = Canvas(variant, board, marks, WIDTH, max(height, HEIGHT))
    {"wings": _wings, "square": _square}.get(variant.layout, _columns)(canvas)
    return canvas


def _foundation(canvas: Canvas, x: int, y: int, pile: str) -> None:
    canvas.label(x, y, pile)
    canvas.top(x, y + 1, pile)
    builds = canvas.variant.foundations[pile].builds or canvas.board.direction
    canvas.write(x + 4, y + 1, _ARROWS.get(builds or "", "↕"), "dim", Grip(pile))


def _cell(canvas: Canvas, x: int, y: int, pile: str) -> None:
    canvas.label(x, y, pile)
    canvas.top(x, y + 1, pile)
    canvas.lock(x, y + 2, pile)


def _wing_pair(canvas: Canvas, y: int, left: str, right: str, gap: int) -> None:
    """Two piles that grow away from the middle, each labelled at the end that is in play."""
    width = (WIDTH - gap) // 2 - 2
    canvas.label(canvas.fan(2, y + 1, left, width, leftward=True), y, left)
    canvas.label(canvas.fan(WIDTH - 2 - width, y + 1, right, width), y, right)


def _wings(canvas: Canvas) -> None:
    rows, cells = piles_of(canvas.variant, "row"), piles_of(canvas.variant, "cell")
    y = 1
    for left, right, foundation in zip(rows[::2], rows[1::2], canvas.variant.foundations, strict=False):
        _wing_pair(canvas, y, left, right, gap=12)
        _foundation(canvas, WIDTH // 2 - 2, y, foundation)
        y += 3
    left, right = piles_of(canvas.variant, "reserve")
    _wing_pair(canvas, y + 1, left, right, gap=6 + 6 * len(cells))
    for index, cell in enumerate(cells):
        _cell(canvas, WIDTH // 2 + 1 - 3 * len(cells) + 6 * index, y + 1, cell)


def _columns(canvas: Canvas) -> None:
    variant = canvas.variant
    rows, reserves, cells = (piles_of(variant, kind) for kind in ("row", "reserve", "cell"))
    step = 6 if len(rows) > 10 else 7
    places = max(len(rows) + len(reserves), 10)
    left = (WIDTH - step * places) // 2 + 1
    cells_over_rows = len(cells) * 2 == len(rows)

    first = left + (2 * step if cells_over_rows else 0)
    for index, foundation in enumerate(variant.foundations):
        _foundation(canvas, first + index * step, 0, foundation)
    for index, cell in enumerate(cells):
        if cells_over_rows:
            x = left + 2 * step * index
            canvas.label(x, 3, cell)
            canvas.top(x + 5, 3, cell)
            canvas.lock(x + 5, 2, cell)
        else:
            _cell(canvas, left + step * (places - len(cells) + index) + 2, 0, cell)
    for heap in piles_of(variant, "heap"):
        x = left + 4 * step + 3
        canvas.write(canvas.label(x, 0, heap) + 1, 0, "heap", "dim", Grip(heap))
        canvas.fan(x, 1, heap, WIDTH - x)

    y = 4 if cells_over_rows else 3
    left += step * (places - len(rows) - len(reserves)) // 2
    for index, pile in enumerate(rows + reserves):
        canvas.column(left + index * step + (2 if pile in reserves else 0), y, pile)


def _square(canvas: Canvas) -> None:
    rows, side = piles_of(canvas.variant, "row"), WIDTH // 4
    edge = [(0, y) for y in (12, 9, 6, 3)] + [(x, 0) for x in range(4)] + [(3, y) for y in (3, 6, 9, 12)]
    for pile, (place, y) in zip(rows, edge, strict=False):
        canvas.label(place * side + 1, y + 1, pile)
        canvas.fan(place * side + 1, y + 2, pile, side - 1)
    for index, foundation in enumerate(canvas.variant.foundations):
        _foundation(canvas, 25 + 8 * (index // 2), 7 + 3 * (index % 2), foundation)

    left = len(canvas.board["stock"])
    canvas.label(side + 1, 16, "stock")
    canvas.write(
        side + 1, 17, f" {left:>2} " if left else "[  ]", "bold on #005f87" if left else "dim", Grip("stock")
    )
    canvas.write(side + 6, 17, "left" if left else "", "dim", Grip("stock"))
    canvas.label(side + 13, 16, "waste")
    canvas.fan(side + 13, 17, "waste", WIDTH - side - 13)
