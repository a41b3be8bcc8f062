"""Reads every stream from its first event, and judges it more strictly than a node does."""

from collections.abc import Awaitable, Callable
from contextlib import suppress
from datetime import date

from napoleon.games.state import Dealt, GameState, fold_entries
from napoleon.rules import VARIANTS, deal
from napoleon.rules.game import Ended, Event, Hinted, Moved, Play, Undo, Undone, decide, fold, new_game
from napoleon.runtime.ids import is_id
from napoleon.server.service import Service
from napoleon.store.errors import UnreadableStream
from napoleon.store.inventory import Inventory

from .work import Progress, in_batches, unseen


async def check(service: Service, progress: Progress = unseen) -> tuple[int, dict[str, str]]:
    """How many streams there are, and the damaged ones, with the reason for each."""

    async def fault_in(stream: str) -> str | None:
        kind, _, name = stream.partition(":")
        try:
            if kind in ("game", "player", "race") and not is_id(name):
                return "its name is not an id"
            await _CHECKS[kind](service, name)
        except UnreadableStream as error:
            return error.cause
        except (ValueError, LookupError) as error:
            return str(error)
        return None

    streams = await Inventory(service.database).names()
    faults = in_batches(streams, fault_in, progress("Checking", len(streams)))
    return len(streams), {stream: fault async for stream, fault in faults if fault}


async def _require(service: Service, stream: str) -> None:
    try:
        if not await service.store.streams.read(stream, 1, 1):
            raise ValueError(f"it refers to {stream}, which is missing")
    except UnreadableStream:
        pass  # That stream is named in its own right.


def _judge(before: GameState, event: Event) -> None:
    game, contest = before.game, before.dealt.closes_at is not None
    if game.outcome:
        raise ValueError("the game was over")
    if game.position.won != (event == Ended("won")):
        raise ValueError("a game ends as won when all its cards are home, and only then")
    if isinstance(event, Moved):
        decide(game, Play(event.move))
    elif isinstance(event, Undone):
        decide(game, Undo(), draws_are_final=contest)
    elif isinstance(event, Hinted) and contest:
        raise ValueError("there are no hints in a contest")
    elif event == Ended("expired") and not contest:
        raise ValueError("a casual game does not expire")


async def _check_game(service: Service, game_id: str) -> None:
    state = None
    async for page in service.store.streams.pages(f"game:{game_id}"):
        for entry in page:
            [(before, event, state)] = fold_entries(game_id, state, [entry])
            try:
                if before and not isinstance(event, Dealt):
                    _judge(before, event)
            except ValueError as error:
                raise ValueError(f"event {entry.seq}: {error}") from None
    if state is None:
        raise ValueError("it is empty")
    dealt = state.dealt
    if dealt.piles != deal(state.variant, state.game.deal).piles:
        raise ValueError("its cards are not those of its deal")
    if state.game.position.won and not state.game.outcome:
        raise ValueError("all its cards are home, but it has not ended")
    await _require(service, f"player:{dealt.player}")
    if state.race:
        await _require(service, f"race:{state.race}")
    if state.date:
        await _require(service, f"day:{dealt.variant}:{state.date}")
        with suppress(UnreadableStream):
            drawn = await service.dailies.find(state.variant, date.fromisoformat(state.date))
            if drawn and drawn.deal != dealt.deal:
                raise ValueError("its deal is not that of its day")


async def _check_race(service: Service, race_id: str) -> None:
    race, _ = await service.races.journal.load(race_id)
    if race is None:
        raise ValueError("it is empty")
    for stream in (*(f"player:{id_}" for id_ in race.entrants), *(f"game:{id_}" for id_ in race.games)):
        await _require(service, stream)


async def _check_day(service: Service, day_id: str) -> None:
    variant, _, day = day_id.partition(":")
    drawn = await service.dailies.find(VARIANTS[variant], date.fromisoformat(day))
    if drawn is None:
        raise ValueError("it is empty")
    game = new_game(VARIANTS[variant], int(drawn.deal))
    for move in drawn.line:
        game = fold(game, decide(game, Play(move)))
    if drawn.line and game.outcome != "won":
        raise ValueError("its line does not win its deal")


async def _check_player(service: Service, player_id: str) -> None:
    if await service.players.find(player_id) is None:
        raise ValueError("it is empty")


async def _check_name(service: Service, digest: str) -> None:
    await service.players.claims.journal.load(digest)


_CHECKS: dict[str, Callable[[Service, str], Awaitable[None]]] = {
    "game": _check_game,
    "race": _check_race,
    "day": _check_day,
    "player": _check_player,
    "name": _check_name,
}
