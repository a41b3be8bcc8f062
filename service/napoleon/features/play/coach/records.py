"""Records from outside. Reading one can take a second, so a server does it in the solver's processes."""

from msgspec import UNSET
from msgspec.structs import replace

from napoleon import solver
from napoleon.features.play.games.model import GameState
from napoleon.features.play.games.replays import replay, unstored_game
from napoleon.protocol.codec import encode_json
from napoleon.protocol.games import Analysis
from napoleon.protocol.limits import MAX_EVENTS, MAX_NAME_LENGTH
from napoleon.protocol.players import PlayerRef
from napoleon.rules import VARIANTS
from napoleon.rules.game import Event
from napoleon.rules.records import Record, RecordError, read_record

from .findings import analysis_of, analysis_of_win, appraise, standing_moves


def _read(data: bytes | str) -> Record:
    """Reads a record and drops its hint event, so that move N is always event N + 1."""
    record = read_record(data)
    if record.game.seq > MAX_EVENTS + 2:
        raise RecordError(f"this record is too long: a game holds at most {MAX_EVENTS:,} events")
    hints = int(record.game.hinted)
    return replace(record, events=record.events[hints:], makers=record.makers[hints:])


def replay_json(data: bytes) -> bytes:
    record = _read(data)
    player = record.headers.get("player", "")[:MAX_NAME_LENGTH] or None
    game = replay(record.variant, record.deal, record.events, player)
    names = [name[:MAX_NAME_LENGTH] for name in record.makers]
    for event, name in zip(game.events[1:], names, strict=False):
        event.by = name or UNSET
    players = tuple(PlayerRef(name, name) for name in dict.fromkeys(names) if name)
    return encode_json(replace(game, players=players))


def read_game(data: bytes | str) -> tuple[str, int, tuple[Event, ...]]:
    """The arguments of `state_of`. A state itself is nested too deeply to pass between processes."""
    record = _read(data)
    return record.variant.id, record.deal, record.events


def state_of(variant: str, number: int, events: tuple[Event, ...]) -> GameState:
    return unstored_game(VARIANTS[variant], number, events)[-1][2]


def analyse_record(data: bytes | str, seconds: float = 12) -> Analysis:
    """The whole analysis in this process, with no server."""
    state = state_of(*read_game(data))
    moves = standing_moves(state.game)
    if state.game.position.won:
        return analysis_of_win(state.game, appraise(state.opening, moves))
    return analysis_of(state, solver.review(state.opening, moves, seconds))
