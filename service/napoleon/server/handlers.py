"""What each websocket request does. A handler gives the fields of its `ok`, or raises a `Refusal`."""

import hmac
from collections.abc import Awaitable, Callable
from typing import TYPE_CHECKING, Any, TypeVar

from msgspec import Struct

from napoleon.contests.race import Created
from napoleon.contests.race_feed import make_room
from napoleon.games.advice import random_deal
from napoleon.games.games import require_room
from napoleon.games.state import CASUAL, GameState, deal_for
from napoleon.players.player import Player
from napoleon.players.players import require_token
from napoleon.protocol import requests
from napoleon.protocol.codec import Message
from napoleon.protocol.errors import Refusal
from napoleon.protocol.limits import DEFAULT_RACE_SECONDS
from napoleon.rules.game import Collect, Command, Play, Resign, Undo
from napoleon.runtime.ids import derived_id, random_id

from .parsing import daily_table, deal_number, variant_named

if TYPE_CHECKING:
    from .session import Session

R = TypeVar("R", bound=requests.Request)
Handle = Callable[["Session", R], Awaitable[Message]]


class Handler(Struct, frozen=True):
    name: str
    slow: Callable[[Any], object] | None
    """Says whether a request may have to wait for the solver."""
    handle: Handle[Any]


HANDLERS: dict[type[requests.Request], Handler] = {}


def handles(
    request_type: type[R], *, slow: Callable[[R], object] | None = None
) -> Callable[[Handle[R]], Handle[R]]:
    def register(handle: Handle[R]) -> Handle[R]:
        HANDLERS[request_type] = Handler(str(request_type.__struct_config__.tag), slow, handle)
        return handle

    return register


def _always(_: requests.Request) -> bool:
    return True


async def _current_player(session: "Session") -> Player:
    """The session's player, read again, so that a ban or a new token takes effect before anything is made."""
    known = session.require_player()
    return require_token(await session.node.service.players.find(known.id), known.token_hash)


@handles(requests.Hello)
async def hello(session: "Session", request: requests.Hello) -> Message:
    node, players = session.node, session.node.service.players
    if request.token is not None:
        player, token = await players.authenticate(request.token), request.token.strip()
    else:
        # Spent first, so that guessing invite codes is as slow as making players.
        node.limits.spend(session.address, "players")
        invite = (node.settings.invite or "").strip()
        if invite and not hmac.compare_digest((request.invite or "").strip().encode(), invite.encode()):
            problem = "that invite code is wrong" if request.invite else "this server needs an invite code"
            raise Refusal("unauthorized", f"{problem}; ask its host")
        player, token = await players.create(bot=bool(request.bot))
    if session.player and session.player.id != player.id:
        session.node.boards.leave_table(session)
        session.stop_watching()  # What the earlier player might see, this one may not.
    session.player = player
    return {"player": player.public(), "token": token, "now": node.service.clock()}


@handles(requests.Ping)
async def ping(session: "Session", _: requests.Ping) -> Message:
    return {"now": session.node.service.clock()}


@handles(requests.Rename)
async def rename(session: "Session", request: requests.Rename) -> Message:
    player = await _current_player(session)
    return {"player": (await session.node.service.players.rename(player.id, request.name)).public()}


async def _watch(
    session: "Session", state: GameState, after: int | None = None, at: int | None = None
) -> Message:
    service = session.node.service
    sight = await service.fair_play.sight(state, session.player.id if session.player else None)
    return await service.games.watch(session, state, sight, after, at)


@handles(requests.New, slow=lambda request: request.winnable)
async def new(session: "Session", request: requests.New) -> Message:
    service = session.node.service
    player = await _current_player(session)
    variant, number = variant_named(request.variant), deal_number(request.deal)
    game_id = derived_id("new", player.id, request.key) if request.key else random_id()
    state = await service.games.find(game_id) if request.key else None
    if state is None:
        require_room(session, game_id)
        session.node.limits.spend(session.address, "games")
        if request.winnable and number:
            await service.advice.require_winnable(variant, number, player.id)
        elif request.winnable:
            number, _ = await service.advice.winnable_deal(variant, player.id)
        dealt = deal_for(player.id, player.bot, variant, number or random_deal(), CASUAL)
        state = await service.games.create(game_id, dealt, service.clock())
    return await _watch(session, state)


@handles(requests.Daily)
async def daily(session: "Session", request: requests.Daily) -> Message:
    player, variant = await _current_player(session), variant_named(request.variant)

    def admit(game_id: str) -> None:
        require_room(session, game_id)
        session.node.limits.spend(session.address, "games")

    return await _watch(
        session, await session.node.service.dailies.attempt(player, variant, request.date, admit)
    )


def _command(session: "Session", request: requests.GameCommand, command: Command) -> Awaitable[Message]:
    player_id = session.require_player().id
    return session.node.service.commands.run(
        session, player_id, request.game, request.seq, request.key or "", command
    )


@handles(requests.Move)
def move(session: "Session", request: requests.Move) -> Awaitable[Message]:
    return _command(session, request, Play(request.move))


@handles(requests.Undo)
def undo(session: "Session", request: requests.Undo) -> Awaitable[Message]:
    return _command(session, request, Undo())


@handles(requests.Collect)
def collect(session: "Session", request: requests.Collect) -> Awaitable[Message]:
    return _command(session, request, Collect())


@handles(requests.Resign)
def resign(session: "Session", request: requests.Resign) -> Awaitable[Message]:
    return _command(session, request, Resign())


@handles(requests.Hint, slow=_always)
async def hint(session: "Session", request: requests.Hint) -> Message:
    player_id = session.require_player().id
    return await session.node.service.advice.hint(
        session, player_id, request.game, request.seq, request.key or ""
    )


@handles(requests.Stuck, slow=_always)
async def stuck(session: "Session", request: requests.Stuck) -> Message:
    return await session.node.service.advice.stuck(session.require_player().id, request.game)


@handles(requests.Watch)
async def watch(session: "Session", request: requests.Watch) -> Message:
    return await _watch(
        session, await session.node.service.games.get(request.game), request.after, request.after_at
    )


@handles(requests.Unwatch)
async def unwatch(session: "Session", request: requests.Unwatch) -> Message:
    if feed := session.watching.get(request.game):
        feed.remove(session)
    return {}


async def _follow(session: "Session", race_id: str) -> Message:
    return {"race": await session.node.service.race_feeds.follow(session, race_id)}


def _admit_race(session: "Session") -> None:
    make_room(session, None)
    session.node.limits.spend(session.address, "races")


@handles(requests.RaceNew, slow=_always)
async def race_new(session: "Session", request: requests.RaceNew) -> Message:
    player = await _current_player(session)
    variant, number = variant_named(request.variant), deal_number(request.deal)
    seconds = request.seconds or DEFAULT_RACE_SECONDS
    terms = Created(player.id, variant.id, str(number), number is not None, seconds, bool(request.exhibition))
    race_id = await session.node.service.races.create(terms, request.key, lambda: _admit_race(session))
    return await _follow(session, race_id)


@handles(requests.RaceJoin)
async def race_join(session: "Session", request: requests.RaceJoin) -> Message:
    player = await _current_player(session)
    make_room(session, request.race)
    await session.node.service.races.join(request.race, player.id)
    return await _follow(session, request.race)


@handles(requests.RaceLeave)
async def race_leave(session: "Session", request: requests.RaceLeave) -> Message:
    player = session.require_player()
    make_room(session, request.race)
    await session.node.service.races.leave(request.race, player.id)
    return await _follow(session, request.race)


@handles(requests.RaceStart)
async def race_start(session: "Session", request: requests.RaceStart) -> Message:
    player = await _current_player(session)
    make_room(session, request.race)
    await session.node.service.races.start(request.race, player.id)
    return await _follow(session, request.race)


@handles(requests.RaceRematch, slow=_always)
async def race_rematch(session: "Session", request: requests.RaceRematch) -> Message:
    player = await _current_player(session)
    make_room(session, None)
    race_id = await session.node.service.races.rematch(request.race, player.id, lambda: _admit_race(session))
    return await _follow(session, race_id)


@handles(requests.RaceWatch)
async def race_watch(session: "Session", request: requests.RaceWatch) -> Message:
    return await _follow(session, request.race)


@handles(requests.RaceUnwatch)
async def race_unwatch(session: "Session", request: requests.RaceUnwatch) -> Message:
    if feed := session.races.get(request.race):
        feed.remove(session)
    return {}


@handles(requests.LobbyWatch)
async def lobby_watch(session: "Session", _: requests.LobbyWatch) -> Message:
    return await session.node.boards.follow_lobby(session)


@handles(requests.LobbyUnwatch)
async def lobby_unwatch(session: "Session", _: requests.LobbyUnwatch) -> Message:
    session.node.boards.leave_lobby(session)
    return {}


@handles(requests.DailyWatch)
async def daily_watch(session: "Session", request: requests.DailyWatch) -> Message:
    table = daily_table(session.node.service.calendar, request.variant, request.date, bool(request.bots))
    return {"daily": await session.node.boards.follow_table(session, table)}


@handles(requests.DailyUnwatch)
async def daily_unwatch(session: "Session", _: requests.DailyUnwatch) -> Message:
    session.node.boards.leave_table(session)
    return {}
