"""What a viewer is shown of a game. Every frame and route that holds a card is made here."""

from collections.abc import Iterable, Mapping
from typing import Any, TypedDict

from napoleon.features.identity.players.model import Player
from napoleon.protocol.games import Event as WireEvent
from napoleon.protocol.games import Mode, Origin, Status, View
from napoleon.protocol.players import PlayerRef
from napoleon.rules import Position
from napoleon.rules.cards import CARD_NAMES, HIDDEN, card_names
from napoleon.rules.game import Ended, Hinted, Moved, Undone
from napoleon.rules.tables import tables

from .model import GameState, Step
from .seating import HintedBy, Joined, Left, MovedBy, Opened, Removed, UndoneBy
from .visibility import Visibility


class SummaryFields(TypedDict):
    """What every kind of `Summary` says of a game. It holds no card, deal number or private race's id."""

    id: str
    variant: str
    mode: Mode
    date: str | None
    race: str | None
    status: Status
    home: int
    moves: int
    hinted: bool
    started_at: int
    at: int
    practice: bool
    ghost: bool
    shared: bool
    offline: bool


def summary(state: GameState) -> SummaryFields:
    game, dealt = state.game, state.dealt
    return {
        "id": state.id,
        "variant": dealt.variant,
        "mode": dealt.mode,
        "date": state.date,
        "race": None if dealt.private else state.race,
        "status": game.status,
        "home": game.position.home,
        "moves": game.moves,
        "hinted": game.hinted,
        "started_at": state.started_at,
        "at": state.at,
        "practice": dealt.practice,
        "ghost": dealt.ghost is not None,
        "offline": dealt.offline,
        "shared": state.seating is not None,
    }


def open_piles(position: Position) -> dict[str, list[str]]:
    piles = position.to_names()
    if "stock" in piles:
        piles["stock"] = [CARD_NAMES[HIDDEN]] * len(piles["stock"])
    return piles


def view(
    state: GameState, visibility: Visibility, player: Player, watchers: int, guests: Mapping[str, PlayerRef]
) -> View:
    game, position, board = state.game, state.game.position, visibility.board
    seated, former = (state.seating.seats, state.seating.former) if state.seating else (state.players, ())
    names = {**guests, player.id: player.public()}

    def named(ids: Iterable[str]) -> tuple[PlayerRef, ...]:
        return tuple(names.get(id_) or PlayerRef(id_, "Guest") for id_ in ids)

    fields: dict[str, Any] = {**summary(state), "ghost": state.dealt.ghost}
    if visibility.insider:
        fields["race"] = state.race
    return View(
        **fields,
        deal=state.dealt.deal if visibility.deal else None,
        player=player.public(),
        seats=named(seated),
        former_seats=named(former),
        closes_at=state.dealt.closes_at,
        seq=game.seq,
        watchers=watchers,
        origin=Origin(*state.dealt.origin) if state.dealt.origin else None,
        veiled=not board,
        piles=open_piles(position) if board else None,
        locked=position.locked if board else None,
        direction=position.direction if board else None,
        legal=game.legal if visibility.legal else None,
        voided=state.id in player.voided,
    )


def update(
    state: GameState, events: list[WireEvent], visibility: Visibility
) -> tuple[str, list[WireEvent], str, list[str] | None]:
    """The fields that an update's reply and its push share: the game, events, status and legal moves."""
    game = state.game
    if visibility.knows_rules or not visibility.legal:
        return state.id, events, game.status, None
    legal = game.legal
    return state.id, events, game.outcome or ("playing" if legal else "blocked"), legal


_KINDS: dict[type, str] = {Moved: "moved", Undone: "undone", Hinted: "hinted", Ended: "ended"}
_KINDS |= {MovedBy: "moved", UndoneBy: "undone", HintedBy: "hinted"}
_KINDS |= {Opened: "opened", Joined: "joined", Left: "left", Removed: "removed"}


def wire_events(steps: Iterable[Step], visibility: Visibility) -> list[WireEvent]:
    events = []
    for before, event, after in steps:
        game, position = after.game, after.game.position
        wire = WireEvent(game.seq, after.at, _KINDS.get(type(event), "dealt"), position.home, game.moves)
        events.append(wire)
        if after.seating is not None:
            wire.by = after.seating.actor
        if type(event) is Ended:
            wire.outcome = event.outcome
        elif not visibility.board:
            continue
        elif before is None:
            wire.piles = open_piles(position)
            wire.locked, wire.direction = position.locked, position.direction
        elif isinstance(event, Moved):
            _add_move(wire, event.move, position, before.game.position, position)
        elif isinstance(event, Undone) and (undone := before.game.last):
            _add_move(wire, undone.move, before.game.position, before.game.position, position)
        elif isinstance(event, Hinted):
            wire.verdict, wire.move = event.verdict, game.plan[0] if game.plan else None
        elif isinstance(event, Joined | Left | Removed):
            wire.player = event.player
    return events


def played(steps: Iterable[Step]) -> list[tuple[str, int, str]]:
    """Each move or `undo`, its milliseconds since the deal, and its maker. Only for a deal that is public."""
    return [
        (
            event.move if isinstance(event, Moved) else "undo",
            after.at - after.started_at,
            after.seating.actor if after.seating else after.dealt.player,
        )
        for _, event, after in steps
        if isinstance(event, Moved | Undone)
    ]


def _add_move(wire: WireEvent, move: str, made: Position, before: Position, after: Position) -> None:
    """`made` is whichever of the two positions has the move on the board."""
    _, target, size = tables(made.variant).steps[move]
    wire.move = move
    wire.cards = card_names(made.piles[target][-size:]) if size > 1 else [CARD_NAMES[made.tops[target]]]
    if after.holding != before.holding:
        wire.locked = after.locked
    if after.direction != before.direction:
        wire.direction = after.direction
