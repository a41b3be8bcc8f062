"""Keeps each player's history, and serves it."""

from collections.abc import Awaitable, Callable
from functools import partial

from aiohttp import web

from napoleon.eventlog.policy import Policy
from napoleon.eventlog.projection import Projection
from napoleon.features.identity.players.model import PLAYER, Player
from napoleon.features.identity.players.players import Players
from napoleon.features.play.games.games import Games
from napoleon.features.play.games.live_list import IDLE_MS
from napoleon.features.play.games.model import GAME, GameState
from napoleon.features.play.games.views import summary
from napoleon.protocol import profiles as wire
from napoleon.protocol.limits import DEFAULT_PAGE, MAX_PAGE
from napoleon.protocol.matches import Rating
from napoleon.runtime.clock import recency
from napoleon.server.calls import Call
from napoleon.server.core import Core
from napoleon.server.http import query_page
from napoleon.store.views.views import Views

from .history import Histories, History
from .summaries import StoredSummary
from .topic import GamesChanged, PlayerTopic

RatingOf = Callable[[Player], Awaitable[Rating | None]]


def _changes_summary(before: GameState | None, after: GameState) -> bool:
    """A game begins, ends, changes seats, or has its first move or hint."""
    if before is None or after.game.outcome is not None:
        return True
    if after.seating is not None and (before.seating is None or before.seating.seats != after.seating.seats):
        return True
    return after.game.hinted != before.game.hinted or (not before.game.moves and before.untouched)


def _changes_history(before: GameState | None, after: GameState) -> bool:
    """A game's place in the order is also renewed, often enough that the live list knows of later moves."""
    return before is None or after.at // IDLE_MS != before.at // IDLE_MS or _changes_summary(before, after)


def install_profiles(
    core: Core, players: Players, games: Games, rating: RatingOf, puzzle_rating: RatingOf
) -> Histories:
    async def record(views: Views, state: GameState) -> None:
        voided, rulings = False, 0
        if state.game.outcome:
            owner = await players.shown(state.dealt.player)
            voided, rulings = state.id in owner.voided, owner.rulings.count(state.id)
        game = StoredSummary(**summary(state), voided=voided)
        for player_id in state.players:
            history = History(views, player_id)
            if state.plays(player_id):
                await history.record(game, state.game.seq, rulings, untouched=state.untouched)
            else:
                await history.drop(game, state.game.seq)

    async def tell_followers(state: GameState) -> None:
        for player_id in state.players:
            await core.signals.send(PLAYER.stream(player_id), GamesChanged())

    views = core.add_projection(
        Projection(name="histories", version=1, source=GAME, cares=_changes_history, project=record)
    )
    core.delivery.add(Policy(name="tell-followers", source=GAME, cares=_changes_summary, act=tell_followers))

    @core.api.request(wire.PlayerWatch)
    async def watch(call: Call, request: wire.PlayerWatch) -> wire.FollowedPlayerReply:
        news = await core.hub.topic(PlayerTopic, request.player, core.tasks, players).follow(call.caller)
        return wire.FollowedPlayerReply(news.player.public(), news.player.seq)

    core.unwatch(wire.PlayerUnwatch, PlayerTopic, lambda request: request.player)

    async def unfinished(history: History, page: tuple[int, int]) -> list[GameState]:
        offset, limit = page
        ids = await history.open_games(0, max(offset + limit, MAX_PAGE), core.clock())
        if len(ids) > limit:
            live = await games.listing.recent(0, 2 * DEFAULT_PAGE, among=ids)
            live.sort(key=lambda state: -recency(state.at, core.clock()))
            ids = list(dict.fromkeys([*(state.id for state in live), *ids]))
        states = await games.find_all(ids[offset:][:limit])
        return [state for state in states if not state.game.outcome]

    async def without_unlisted_owners(ended: tuple[wire.PastSummary, ...]) -> tuple[wire.PastSummary, ...]:
        """A guest's history must not lead to the games of an owner who is not listed."""
        shared = await games.find_all((game.id for game in ended if game.shared), within_reach=True)
        public = {state.id for state in await games.listing.public(shared)}
        return tuple(game for game in ended if not game.shared or game.id in public)

    @core.api.route("/v1/players/{id}")
    async def profile(request: web.Request) -> wire.Profile:
        page = query_page(request)
        player, viewer = await players.get(request.match_info["id"]), await players.viewer_id(request)
        own = viewer == player.id
        history = History(views, player.id, touched_only=True, public_only=not own)
        named, shown = player.public(), own or player.listed
        resumable = await unfinished(history, page) if shown else []
        ended = await history.ended_games(named, *page, core.clock()) if shown else ()
        if not own:
            resumable, ended = await games.listing.public(resumable), await without_unlisted_owners(ended)
        return wire.Profile(
            named.id,
            named.name,
            named.bot,
            streak=await history.streak(core.calendar),
            statistics=(statistics := await history.statistics()),
            shared=await history.shared_figures(),
            best_games=await history.best_games(statistics) if shown else {},
            resumable=await games.listing.summaries(
                sorted(resumable, key=lambda state: -recency(state.at, core.clock()))
            ),
            history=ended,
            house=player.house,
            rating=await rating(player),
            puzzle_rating=await puzzle_rating(player),
        )

    return partial(History, views)
