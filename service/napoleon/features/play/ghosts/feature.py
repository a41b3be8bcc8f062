"""A game's progress, who has raced it, and who won. `new` with `ghost` begins such a race."""

from collections.abc import Sequence

from aiohttp import web

from napoleon.eventlog.projection import Projection
from napoleon.features.identity.players.model import PLAYER
from napoleon.features.identity.players.players import Players
from napoleon.features.play.games.games import Games
from napoleon.features.play.games.model import GAME, GameState
from napoleon.protocol import ghosts as wire
from napoleon.protocol.limits import DEFAULT_PAGE, MAX_PAGE
from napoleon.runtime.errors import Refusal
from napoleon.server.core import Core
from napoleon.server.http import query_page
from napoleon.store.views.index import Index
from napoleon.store.views.views import Views


def _winner(one: GameState, other: GameState) -> str | None:
    """As in a race: the most cards ever home, and then the least time in which that was reached."""
    first, second = ((-state.best.home, state.best.ms) for state in (one, other))
    return None if first == second else one.id if first < second else other.id


def _same_deal(one: GameState, other: GameState) -> bool:
    """Secret deals are never compared, or a casual game could test a guess at one."""
    own, others = one.dealt, other.dealt
    if own.variant != others.variant:
        return False
    if own.contest or others.contest:
        return own.contest == others.contest or own.ghost == other.id
    return own.deal == others.deal


def _begins_a_challenge(before: GameState | None, after: GameState) -> bool:
    return before is None and after.dealt.ghost is not None


def install_ghosts(core: Core, players: Players, games: Games) -> None:
    api = core.api

    async def project(views: Views, state: GameState) -> None:
        if state.dealt.ghost and (ghost := await games.repository.find_readable(state.dealt.ghost)):
            entry = {state.id: state.started_at}
            await Index(views, GAME.stream(ghost.id), "challengers").add(entry)
            if ghost.dealt.player != state.dealt.player:
                await Index(views, PLAYER.stream(ghost.dealt.player), "challengers").add(entry)

    views = core.add_projection(
        Projection(name="challengers", version=1, source=GAME, cares=_begins_a_challenge, project=project)
    )

    async def challenges(pairs: Sequence[tuple[GameState, GameState]]) -> tuple[wire.Challenge, ...]:
        states = {state.id: state for pair in pairs for state in pair}
        summaries = await games.listing.summaries(list(states.values()))
        sides = {game.id: wire.Contender(game, *states[game.id].best) for game in summaries}

        def challenge(own: GameState, ghost: GameState) -> wire.Challenge:
            decided = bool(own.game.outcome and ghost.game.outcome)
            return wire.Challenge(
                sides[own.id], sides[ghost.id], decided, _winner(own, ghost) if decided else None
            )

        return tuple(challenge(*pair) for pair in pairs)

    async def pairs_of(
        ids: list[str], viewer: str | None, asked: str | None
    ) -> list[tuple[GameState, GameState]]:
        """Pairs each game with its ghost. The one `asked` about may be private: the asker has its link."""
        states = await games.listing.public(await games.find_all(ids), viewer)
        voided = await core.turns.map(games.is_voided, states)
        states = [state for state, struck in zip(states, voided, strict=True) if not struck]
        found = await games.find_all({state.dealt.ghost or "" for state in states})
        ghosts = {game.id: game for game in (found if asked else await games.listing.public(found, viewer))}
        return [(state, ghost) for state in states if (ghost := ghosts.get(state.dealt.ghost or ""))]

    async def listed(request: web.Request, owner: str, asked: str | None = None) -> wire.Challenges:
        (offset, limit), viewer = query_page(request), await players.viewer_id(request)
        index = Index(views, owner, "challengers")
        # Far down the list, earlier rows are skipped unread. A page may then repeat a game, but misses none.
        skipped = max(0, offset - MAX_PAGE)
        wanted, pairs = offset - skipped + limit, []
        scan = max(wanted, DEFAULT_PAGE)
        for start in range(skipped, offset + limit + MAX_PAGE, scan):
            ids = await index.newest(start, scan, core.clock())
            pairs += await pairs_of(ids, viewer, asked)
            if len(pairs) >= wanted or len(ids) < scan:
                break
        return wire.Challenges(await challenges(pairs[offset - skipped : wanted]))

    @api.route("/v1/games/{id}/progress")
    async def progress(request: web.Request) -> wire.Progress:
        state = await games.get(request.match_info["id"])
        async with games.turn_to_fold(request, state.game.seq):
            return wire.Progress(await games.progress(state))

    @api.route("/v1/games/{id}/challenge")
    async def challenge(request: web.Request) -> wire.Challenge:
        state = await games.get(request.match_info["id"])
        ghost_id = request.query.get("ghost") or state.dealt.ghost
        if ghost_id is None:
            raise Refusal("not_found", "this game has no ghost")
        ghost = await games.get(ghost_id)
        if not _same_deal(state, ghost):
            raise Refusal("bad_request", "those games are neither on one casual deal nor in one contest")
        return (await challenges([(state, ghost)]))[0]

    @api.route("/v1/games/{id}/challengers")
    async def challengers(request: web.Request) -> wire.Challenges:
        ghost = await games.get(request.match_info["id"])
        return await listed(request, GAME.stream(ghost.id), ghost.id)

    @api.route("/v1/players/{id}/challengers")
    async def player_challengers(request: web.Request) -> wire.Challenges:
        return await listed(request, PLAYER.stream((await players.get(request.match_info["id"])).id))
