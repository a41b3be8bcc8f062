"""The requests, routes, projections and reactions of races."""

from aiohttp import web

from napoleon.eventlog.hub import make_room
from napoleon.games.games import Games
from napoleon.games.model import GAME, GameState
from napoleon.games.parsing import deal_number, variant_named
from napoleon.games.visibility import ContestFacts
from napoleon.players.players import Players
from napoleon.protocol import races as wire
from napoleon.protocol.limits import DEFAULT_RACE_SECONDS
from napoleon.protocol.messages import Ok
from napoleon.runtime.ids import derived_id, random_id
from napoleon.server.calls import Call
from napoleon.server.core import Core
from napoleon.server.http import query_page
from napoleon.workers import Asker

from .model import RACE, Command, Created, Join, Leave, Race, Start
from .races import OPEN_RACES, Races
from .topic import RaceTopic


def install_races(core: Core, players: Players, games: Games) -> Races:
    races = Races(core, players, games)

    async def contest_facts(state: GameState, viewer: str | None) -> ContestFacts:
        await core.registry.settled(RACE.stream(str(state.race)))
        race = await races.as_of_now(str(state.race), state.dealt.closes_at or 0)
        if race is None:
            return ContestFacts(closed=True)
        shown = race.terms.exhibition and viewer not in race.entrants
        return ContestFacts(race.status == "finished", shown, viewer and race.game_of(viewer))

    games.fair_play.contests["race"] = contest_facts
    core.every(1, races.attendance.share)
    _projections_and_reactions(core, races)
    _requests(core, players, games, races)
    _routes(core, races)
    return races


def _projections_and_reactions(core: Core, races: Races) -> None:
    timers = core.add_timers("race", races.advance)

    async def set_deadline(race: Race) -> None:
        if race.due_at is not None:
            await timers.set(race.id, race.due_at)

    async def finish_after_a_game(state: GameState) -> None:
        if state.race and state.game.outcome:
            await races.advance(state.race)

    async def finish_after_the_deal(race: Race) -> None:
        """Its games may all have ended before it was marked as running."""
        if race.status == "running":
            await races.advance(race.id)

    def its_race(state: GameState) -> list[str]:
        return [RACE.stream(state.race)] if state.race and state.game.outcome else []

    core.registry.projection(RACE, races.project, lambda race: [OPEN_RACES])
    core.registry.projection(RACE, set_deadline)
    core.registry.reaction(GAME, finish_after_a_game, its_race)
    core.registry.reaction(RACE, finish_after_the_deal)


def _requests(core: Core, players: Players, games: Games, races: Races) -> None:
    api = core.api

    async def follow(call: Call, race_id: str) -> wire.RaceReply:
        topic = core.hub.topic(RaceTopic, race_id, lambda: RaceTopic(race_id, core.tasks, races, games))
        return wire.RaceReply(await topic.follow(call.caller))

    async def execute(call: Call, race_id: str, command: Command) -> wire.RaceReply:
        make_room(call.caller, RaceTopic, race_id)
        await races.repository.execute(race_id, command)
        return await follow(call, race_id)

    def admit(call: Call) -> Asker:
        make_room(call.caller, RaceTopic)
        core.limits.spend(call.caller.address, "races")
        call.detach()
        return call.caller.asker()

    @api.request(wire.RaceNew)
    async def new(call: Call, request: wire.RaceNew) -> wire.RaceReply:
        player = await players.calling(call)
        variant, number = variant_named(request.variant), deal_number(request.deal)
        seconds, exhibition = request.seconds or DEFAULT_RACE_SECONDS, bool(request.exhibition)
        terms = Created(player.id, variant.id, str(number), number is not None, seconds, exhibition)
        race_id = derived_id("race.new", player.id, request.key) if request.key else random_id()
        await races.create(race_id, terms, lambda: admit(call))
        return await follow(call, race_id)

    @api.request(wire.RaceJoin)
    async def join(call: Call, request: wire.RaceJoin) -> wire.RaceReply:
        return await execute(call, request.race, Join((await players.calling(call)).id))

    @api.request(wire.RaceLeave)
    async def leave(call: Call, request: wire.RaceLeave) -> wire.RaceReply:
        return await execute(call, request.race, Leave(call.caller.require_identity().id))

    @api.request(wire.RaceStart)
    async def start(call: Call, request: wire.RaceStart) -> wire.RaceReply:
        return await execute(call, request.race, Start((await players.calling(call)).id))

    @api.request(wire.RaceFinish)
    async def finish(call: Call, request: wire.RaceFinish) -> wire.RaceReply:
        player = await players.calling(call)
        make_room(call.caller, RaceTopic, request.race)
        await races.finish(request.race, player.id)
        return await follow(call, request.race)

    @api.request(wire.RaceRematch)
    async def rematch(call: Call, request: wire.RaceRematch) -> wire.RaceReply:
        player = await players.calling(call)
        make_room(call.caller, RaceTopic)
        return await follow(call, await races.rematch(request.race, player.id, lambda: admit(call)))

    @api.request(wire.RaceWatch)
    async def watch(call: Call, request: wire.RaceWatch) -> wire.RaceReply:
        return await follow(call, request.race)

    @api.request(wire.RaceUnwatch)
    async def unwatch(call: Call, request: wire.RaceUnwatch) -> Ok:
        core.hub.unsubscribe(call.caller, RaceTopic, request.race)
        return Ok()


def _routes(core: Core, races: Races) -> None:
    @core.api.route("/v1/races")
    async def open_races(request: web.Request) -> wire.Races:
        await core.registry.settled(OPEN_RACES)
        return wire.Races(await races.open(*query_page(request)))

    @core.api.route("/v1/races/{id}")
    async def race(request: web.Request) -> wire.Race:
        await core.registry.settled(RACE.stream(request.match_info["id"]))
        return await races.show(await races.get(request.match_info["id"]))
