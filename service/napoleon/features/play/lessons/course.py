"""What the lessons say, and on which boards. The tests hold each card and pile named here to its board."""

from collections.abc import Mapping
from typing import NamedTuple


class Exercise(NamedTuple):
    title: str
    variant: str
    deal: int
    after: str
    """The moves from the deal to the lesson's board."""
    task: str
    answers: Mapping[str, str]
    """Each move that does the task, with what to say once it is made."""


_KLEINE = "der-kleine-napoleon"
_BEFORE_THE_CELL = "t4-t8 r2-t2"
_BEFORE_THE_SPACE = f"{_BEFORE_THE_CELL} t5-c1 t5-t7 t5-t1 t5-f4 t1-f4 t1-f4 t6-t1 t7-t1 t7-t1 r1-t7"
_BEFORE_UNLOCKING = (
    f"{_BEFORE_THE_SPACE} t5-t7 t4-t5 t4-f4 t4-f3 t4-f2 t3-f3 r2-f2 t6-t4 t6-f1 r2-f1 r1-f1 t4-f1 r1-t3"
)

COURSE = (
    Exercise(
        "The card in play",
        _KLEINE,
        13,
        "",
        "Only the uncovered card at the outer end of a row can move. "
        "Drag the 5♦ in row 8 onto the 6♦ in row 2, or tap one and then the other.",
        {"t8-t2": "Now the 6♠ in row 8 is uncovered, and so in play. Cards move one at a time."},
    ),
    Exercise(
        "Building both ways",
        _KLEINE,
        13,
        "t8-t2",
        "A card goes on its neighbour in the same suit, higher or lower. That one went on a higher card. "
        "Now put the J♦ in row 4 on a lower one, the 10♦ in row 3.",
        {"t4-t3": "A row may change direction as often as you like. King and ace are neighbours too."},
    ),
    Exercise(
        "Choosing the direction",
        _KLEINE,
        13,
        "",
        "Back at the deal. To win, bring every card home to the foundations. Choose: "
        "the 9♣ in row 6 to foundation 1 builds up, and the 7♠ in row 5 to foundation 2 builds down.",
        {
            "t6-f1": "Now all four foundations build up, for the whole game. After the king comes the ace.",
            "t5-f2": "Now all four foundations build down, for the whole game. After the ace comes the king.",
        },
    ),
    Exercise(
        "Making a space",
        _KLEINE,
        12196,
        _BEFORE_THE_SPACE,
        "Here is another game, further on. An empty row is worth working for. "
        "Make one: move the A♦ in row 5 onto the K♦ in row 7.",
        {"t5-t7": "Now row 5 is a space, and a space takes any card."},
    ),
    Exercise(
        "Using a space",
        _KLEINE,
        12196,
        f"{_BEFORE_THE_SPACE} t5-t7",
        "The 10♣ in row 4 covers a card that could go home. Move it to the space, row 5.",
        {"t4-t5": "That frees the 3♦ in row 4 to go home."},
    ),
    Exercise(
        "The locked cell",
        _KLEINE,
        12196,
        _BEFORE_THE_CELL,
        "Back to the start of that game. The cell at the bottom takes any one card. "
        "Put the A♣ in row 5 into the cell.",
        {
            "t5-c1": "The padlock says that it cannot leave until one of the two reserves beside it "
            "is empty. So fill the cell only with a plan."
        },
    ),
    Exercise(
        "Unlocking the cell",
        _KLEINE,
        12196,
        _BEFORE_UNLOCKING,
        "Later on, a reserve is down to its last card. Reserves give cards and take none. "
        "Send the 2♣ in reserve 1 home, to foundation 1.",
        {"r1-f1": "The lock is open for good. The A♣ in the cell can go home next."},
    ),
    Exercise(
        "The heap",
        "the-little-corporal",
        1,
        "t5-f1 t1-f4 t7-f1 t4-f1",
        "The Little Corporal and Bonaparte have a heap instead, which takes any number of cards. "
        "Put the 3♦ in row 3 on the heap.",
        {
            "t3-c1": "That frees the 10♥ in row 3 to go home. But keep the heap low: "
            "its top card leaves only for a foundation or a space."
        },
    ),
    Exercise(
        "Busy Cards",
        "busy-cards",
        1,
        "t5-f1 t9-f4",
        "Two decks: four foundations build up from the ace, and four down from the king. "
        "Send the Q♦ in row 9 home, to the K♦ in foundation 8.",
        {
            "t9-f8": "Here king and ace are not neighbours, and each of the six cells "
            "stays locked until both of its rows are empty."
        },
    ),
    Exercise(
        "Napoleon's Square",
        "napoleons-square",
        38,
        "",
        "Here rows build only down, and a run in suit moves as one. "
        "Take the 3♥ in row 9, with the card on it, to the 4♥ in row 4.",
        {
            "t9-t4x2": "Foundations start from the ace. When you need more cards, "
            "tap the stock to turn one onto the waste. There is no redeal."
        },
    ),
)
