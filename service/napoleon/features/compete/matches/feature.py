"""The requests and routes of matches and their ratings."""

import asyncio

from aiohttp import web

from napoleon.features.compete.races.races import Races
from napoleon.features.compete.races.topic import RaceTopic
from napoleon.features.compete.ratings.ledger import value_and_games
from napoleon.features.identity.clubs.audience import dismiss_strangers
from napoleon.features.identity.clubs.clubs import Clubs
from napoleon.features.identity.players.players import Players
from napoleon.features.play.games.games import Games
from napoleon.features.play.games.parsing import variant_named
from napoleon.live.hub import make_room
from napoleon.live.leaderboard import LeaderboardTopic, RankedPlayers, Reading
from napoleon.protocol import matches as wire
from napoleon.protocol.messages import Ok
from napoleon.protocol.players import PlayerRef
from napoleon.server.calls import Call
from napoleon.server.core import Core
from napoleon.server.http import query_flag, query_page
from napoleon.store.views.ranking import Ranked

from .matchmaker import HOUSE_BOT_AFTER_SECONDS, Matchmaker, Seeker
from .queue import Ticket
from .results import Results
from .steward import Steward

_CURVE_POINTS = 100


def install_matches(core: Core, players: Players, clubs: Clubs, games: Games, races: Races) -> Results:
    results = Results(core, games, races)
    Steward(core, games, races)
    _waiting(core, players, Matchmaker(core, players, games, races), results)
    _ratings(core, players, clubs, results)
    return results


def _waiting(core: Core, players: Players, matchmaker: Matchmaker, results: Results) -> None:
    async def stop_waiting(call: Call) -> bool:
        """Whether the socket was waiting."""
        seekers = [topic for topic in call.caller.topics.values() if isinstance(topic, Seeker)]
        for seeker in seekers:
            seeker.remove(call.caller)
            await asyncio.wait([seeker.task])
        return bool(seekers)

    @core.api.request(wire.MatchJoin)
    async def join(call: Call, request: wire.MatchJoin) -> wire.MatchReply:
        caller, player = call.caller, await players.calling(call)
        variant = None if request.variant is None else variant_named(request.variant).id
        make_room(caller, RaceTopic)
        core.limits.spend(caller.address, "races", player.id)
        ticket = Ticket(player.id, await results.ledger.skill(player.id), player.bot, variant, player.listed)
        online = len(await core.online.players())
        await stop_waiting(call)
        Seeker(matchmaker, caller, ticket, caller.asker()).add(caller, None)
        return wire.MatchReply(online, HOUSE_BOT_AFTER_SECONDS if core.settings.house_bots else None)

    @core.api.request(wire.MatchLeave, stores=0)
    async def leave(call: Call, request: wire.MatchLeave) -> Ok:
        player = call.caller.require_identity().id
        if await stop_waiting(call) and (
            race := await matchmaker.unfinished(await matchmaker.queue.leave(player), player)
        ):
            await matchmaker.announce(race, call.caller)
        return Ok()


def _entry(row: Ranked, player: PlayerRef) -> wire.RatedPlayer:
    return wire.RatedPlayer(row.rank, player, *value_and_games(row.score))


def _ratings(core: Core, players: Players, clubs: Clubs, results: Results) -> None:
    async def ranked(bots: bool, club: str | None) -> RankedPlayers[wire.RatedPlayer]:
        ranking = results.leaderboard(bots=bots)
        ranks = await clubs.ranks_in(ranking, await clubs.members(club)) if club else ranking
        return RankedPlayers(ranks, players.public, _entry)

    class RatingsTopic(LeaderboardTopic[wire.Ratings]):
        push_type = wire.RatingsPush

        async def reading(self) -> Reading[wire.Ratings]:
            bots, club = self.id
            rated = await ranked(bots, club)
            page = wire.Ratings(*await rated.page())
            await dismiss_strangers(self, clubs, club)
            return Reading(page, rated.place)

    @core.api.request(wire.RatingsWatch)
    async def watch(call: Call, request: wire.RatingsWatch) -> wire.RatingsReply:
        if request.club is not None:
            await clubs.for_member(request.club, call.caller.player)
        topic = core.hub.topic(RatingsTopic, (bool(request.bots), request.club), core.tasks)
        return wire.RatingsReply(await topic.first_page(call.caller))

    core.unwatch(wire.RatingsUnwatch, RatingsTopic)

    @core.api.route("/v1/ratings")
    async def ratings(request: web.Request) -> wire.Ratings:
        viewer, club = await players.viewing(request), request.query.get("club")
        if club is not None:
            await clubs.for_member(club, viewer.id if viewer else None)
        rated = await ranked(query_flag(request, "bots"), club)
        page = wire.Ratings(*await rated.page(*query_page(request)))
        return (await rated.place(viewer.id)).on(page) if viewer else page

    @core.api.route("/v1/players/{id}/ratings")
    async def curve(request: web.Request) -> wire.RatingCurve:
        player = await players.get(request.match_info["id"])
        points = await results.ledger.curve(player.id, _CURVE_POINTS)
        return wire.RatingCurve(tuple(wire.RatingPoint(*point) for point in points))
