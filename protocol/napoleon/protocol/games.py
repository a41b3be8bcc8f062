"""Games: playing, watching and looking back."""

from typing import Annotated

from msgspec import UNSET, Meta, Struct, UnsetType

from .messages import PAGE, Count, Date, Feature, Keyed, Ok, Parameter, Pushed, Request, Route, Time, one_of
from .players import PlayerRef

OUTCOMES = ("won", "resigned", "expired")
SEAT_KINDS = ("opened", "joined", "left", "removed")
Outcome = Annotated[str, one_of(*OUTCOMES)]
Status = Annotated[str, one_of("playing", "blocked", *OUTCOMES)]
Mode = Annotated[str, one_of("casual", "daily", "race")]
Verdict = Annotated[str, one_of("winnable", "lost", "unknown")]
Direction = Annotated[str, one_of("up", "down")]
Piles = Annotated[dict[str, list[str]], Meta(description="Pile name to cards, bottom to top.")]

GAME = Parameter("id", str, "A game's id.")
_VARIANT = Parameter("variant", str, "A variant's id.", "napoleons-square")


class Summary(Struct, frozen=True):
    """A game in a list: no card and no deal number."""

    id: str
    variant: str
    player: PlayerRef
    mode: Mode
    status: Status
    home: int
    moves: int
    hinted: bool = False
    date: Date | None = None
    race: str | None = None
    started_at: Time = 0
    at: Time = 0
    practice: bool = False
    ghost: bool = False
    shared: bool = False
    offline: bool = False


class LiveSummary(Summary, frozen=True, kw_only=True):
    """A game that is being played now."""

    watchers: int = 0


class Origin(Struct, frozen=True):
    """A game's board after event `seq`."""

    game: str
    seq: Count


class View(Struct, frozen=True, kw_only=True):
    """A game as one viewer may see it. While it is `veiled`, `piles`, `locked` and `direction` are null."""

    id: str
    variant: str
    player: PlayerRef
    deal: str | None
    mode: Mode
    date: Date | None
    race: str | None
    closes_at: Time | None
    seq: int
    at: Time
    started_at: Time
    status: Status
    home: int
    moves: int
    hinted: bool
    watchers: int
    veiled: bool
    piles: Piles | None
    locked: list[str] | None
    direction: Direction | None
    legal: list[str] | None
    voided: bool = False
    practice: bool = False
    origin: Origin | None = None
    ghost: str | None = None
    shared: bool = False
    seats: tuple[PlayerRef, ...] = ()
    """Those who may move: `player`, and then a shared game's guests."""
    former_seats: tuple[PlayerRef, ...] = ()
    offline: bool = False
    """It was begun without the server, so its times say only when it was stored."""


class Event(Struct, gc=False):
    """One thing that happened in a game. Which further fields it has depends on `kind`."""

    seq: int
    at: Time
    kind: Annotated[str, Meta(examples=["dealt", "moved", "undone", "hinted", "ended", *SEAT_KINDS])]
    home: int
    moves: int
    move: str | UnsetType | None = UNSET
    cards: list[str] | UnsetType = UNSET
    piles: Piles | UnsetType = UNSET
    locked: list[str] | UnsetType = UNSET
    direction: Direction | UnsetType | None = UNSET
    verdict: Verdict | UnsetType = UNSET
    outcome: Outcome | UnsetType = UNSET
    by: str | UnsetType = UNSET
    """In a shared game, the id of the player who caused it."""
    player: str | UnsetType = UNSET
    """The id of the player who joined, left or was removed."""


class Detour(Struct, frozen=True):
    """The moves that stand from `first_seq` to `last_seq` could have been `instead`, which is shorter."""

    first_seq: int
    last_seq: int
    instead: tuple[str, ...]
    saves: int


class Analysis(Struct, frozen=True):
    """Where an ended game was lost. What the solver has not proven is null."""

    verdict: Verdict
    final_verdict: Verdict
    losing_seq: int | None = None
    losing_move: str | None = None
    better_move: str | None = None
    last_winnable_seq: int | None = None
    first_lost_seq: int | None = None
    line: tuple[str, ...] | None = None
    """The moves of a win from the last position proven winnable."""
    line_events: tuple[Event, ...] = ()
    """What `line` does to the board after event `last_winnable_seq`."""
    moves: int | None = None
    """Every move made, those `taken_back` included."""
    taken_back: int | None = None
    par: int | None = None
    """For a win: the length of the best line known, which is not a proven minimum."""
    detours: tuple[Detour, ...] = ()


class LiveGames(Struct, frozen=True):
    games: tuple[LiveSummary, ...]


class Deal(Struct, frozen=True):
    """The cards that a number deals, the stock's order included."""

    deal: str
    piles: Piles


class New(Keyed, tag="new"):
    """Starts a casual game and watches it."""

    variant: str
    deal: str | None = None
    winnable: bool | None = None
    origin: Origin | None = None
    """Makes it a practice game, from this board."""
    moves: tuple[str, ...] | None = None
    """Makes it a practice game, from the board after these moves from `origin` or else from `deal`."""
    ghost: str | None = None
    """An ended game, on whose deal to play."""
    offline: bool | None = None
    """Stores a game that was played without the server. It is no practice, and `moves` may hold `undo`."""


class GameCommand(Keyed):
    """A command for the board as it stood after event `seq`."""

    game: str
    seq: Count


class Move(GameCommand, tag="move"):
    """Makes a move."""

    move: str


class Undo(GameCommand, tag="undo"):
    """Takes back one move."""


class Collect(GameCommand, tag="collect"):
    """Makes every safe move to the foundations."""


class Resign(GameCommand, tag="resign"):
    """Ends the game."""


class Hint(GameCommand, tag="hint"):
    """Asks the solver for a move, and marks the game as hinted."""


class Stuck(Request, tag="stuck"):
    """Asks whether any sequence of moves still brings a card home or turns the stock."""

    game: str


class Watch(Request, tag="watch"):
    """Watches a game, from its present view or from the event after `after`."""

    game: str
    after: Count | None = None
    after_at: Count | None = None


class Unwatch(Request, tag="unwatch"):
    """Stops watching a game."""

    game: str


class ViewReply(Ok):
    view: View


class UpdateReply(Ok, gc=False):
    """The events that a command caused."""

    game: str
    events: list[Event]
    status: Status
    legal: list[str] | None


class ResumeReply(UpdateReply):
    """The events that a watcher has missed."""

    veiled: bool


class HintReply(UpdateReply):
    """There is a `move` only if the `verdict` is `winnable`."""

    verdict: Verdict
    move: str | None
    reason: str | None = None
    """What the move is for, as a sentence. It too says so if the win `relies_on_stock`."""
    relies_on_stock: bool = False
    line: tuple[str, ...] | None = None
    """The whole win, beginning with `move`."""


class StuckReply(Ok):
    game: str
    seq: int
    stuck: bool


class UpdatePush(Pushed, tag="update", gc=False):
    """A watched game has new events."""

    game: str
    events: list[Event]
    status: Status
    legal: list[str] | None


class ResetPush(Pushed, tag="reset"):
    """A failover or a restore changed a watched game's history. Start again from `view`."""

    game: str
    view: View


class WatchersPush(Pushed, tag="watchers"):
    """The number of a game's spectators changed."""

    game: str
    count: int


FEATURE = Feature(
    "games",
    replies={
        New: ViewReply,
        Move: UpdateReply,
        Undo: UpdateReply,
        Collect: UpdateReply,
        Resign: UpdateReply,
        Hint: HintReply,
        Stuck: StuckReply,
        Watch: (ViewReply, ResumeReply),
        Unwatch: Ok,
    },
    pushes=(UpdatePush, ResetPush, WatchersPush),
    routes=(
        Route(
            "/v1/deals/{variant}",
            "winnable_deal",
            "A deal that is proven winnable, to play without the server",
            Deal,
            (_VARIANT,),
            ("not_found",),
        ),
        Route(
            "/v1/deals/{variant}/{number}",
            "deal",
            "The cards of a casual deal",
            Deal,
            (_VARIANT, Parameter("number", str, "A deal's number.", "38")),
            ("not_found", "bad_request"),
        ),
        Route("/v1/games", "live_games", "Each player's latest live game", LiveGames, PAGE),
        Route("/v1/games/{id}", "game", "A game's view", View, (GAME,), ("not_found",), viewer=True),
        Route(
            "/v1/games/{id}/record",
            "record",
            "A game's record",
            None,
            (GAME,),
            ("not_found", "forbidden"),
            media=("text/plain",),
        ),
        Route(
            "/v1/games/{id}/analysis",
            "analysis",
            "Where an ended game was lost",
            Analysis,
            (GAME,),
            ("not_found", "forbidden"),
            viewer=True,
        ),
    ),
)
