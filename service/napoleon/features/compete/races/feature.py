"""The requests and deadlines of races."""

from napoleon.eventlog.policy import Policy
from napoleon.features.identity.clubs.clubs import Clubs
from napoleon.features.identity.players.players import Players
from napoleon.features.play.games.games import Games
from napoleon.features.play.games.model import GameState
from napoleon.features.play.games.parsing import deal_number, variant_named
from napoleon.features.play.games.visibility import ContestFacts
from napoleon.live.hub import make_room
from napoleon.protocol import races as wire
from napoleon.protocol.limits import DEFAULT_CAPACITY, DEFAULT_RACE_SECONDS
from napoleon.runtime.ids import derived_id, random_id
from napoleon.runtime.workers import Asker
from napoleon.server.calls import Call
from napoleon.server.core import Core
from napoleon.store.views.timers import Timers

from .exhibitions import veil_for_former_members
from .model import RACE, Created, Leave, Race, Start
from .races import Races
from .routes import add_routes
from .topic import RaceTopic


def install_races(core: Core, players: Players, clubs: Clubs, games: Games) -> Races:
    races = Races(core, players, clubs, games)

    async def contest_facts(state: GameState, viewer: str | None) -> ContestFacts:
        await races.finishing.caught_up()
        race = await races.as_of_now(str(state.race), state.dealt.closes_at or 0)
        if race is None:
            return ContestFacts(closed=True)
        club, entered = race.terms.club, viewer in race.entrants
        insider = viewer in await clubs.members(club) if club else entered
        shown = race.terms.exhibition and (insider or not club)
        own_game = race.game_of(viewer) if viewer and entered else None
        return ContestFacts(race.status == "finished", shown, own_game, insider=insider)

    async def advance_if_running(race: Race) -> None:
        """All of a race's games may end before it is marked as running, or a latecomer may lack one."""
        if race.status == "running":
            await races.advance(race.id)

    games.fair_play.contests["race"] = contest_facts
    core.every(2, lambda: veil_for_former_members(core.hub, games, races))
    core.add_timers("race-deadlines", RACE, schedule=_schedule, act=races.advance)
    core.delivery.add(Policy(name="advance-race", source=RACE, act=advance_if_running))
    _requests(core, players, games, races)
    add_routes(core, players, races)
    return races


async def _schedule(timers: Timers, race: Race) -> None:
    if race.due_at is not None:
        await timers.set(race.id, race.due_at)
    if race.status == "running" and race.joins_until:
        await timers.set(race.id, race.joins_until)


def _requests(core: Core, players: Players, games: Games, races: Races) -> None:
    api = core.api

    async def follow(call: Call, race_id: str) -> wire.RaceReply:
        topic = core.hub.topic(RaceTopic, race_id, core.tasks, races, games)
        return wire.RaceReply(await topic.follow(call.caller))

    async def find(call: Call, race_id: str) -> Race:
        """Refuses a caller who could not follow the race, before any command has changed it."""
        make_room(call.caller, RaceTopic, race_id)
        return await races.for_viewer(race_id, call.caller.player)

    def admit(call: Call) -> Asker:
        make_room(call.caller, RaceTopic)
        core.limits.spend(call.caller.address, "races", call.caller.player)
        call.detach()
        return call.caller.asker()

    @api.request(wire.RaceNew)
    async def new(call: Call, request: wire.RaceNew) -> wire.RaceReply:
        player = await players.calling(call)
        variant, number = variant_named(request.variant), deal_number(request.deal)
        if request.club is not None:
            await races.clubs.for_member(request.club, player.id)
        terms = Created(
            host=player.id,
            variant=variant.id,
            deal=str(number),
            chosen_deal=number is not None,
            seconds=request.seconds or DEFAULT_RACE_SECONDS,
            exhibition=bool(request.exhibition),
            private=bool(request.private or request.club),
            club=request.club,
            starts_at=request.starts_at,
            capacity=request.capacity or DEFAULT_CAPACITY,
            bots=request.bots is not False,
        )
        # A key may be as plain as "1", and nobody must be able to work out a private race's id from it.
        secret = [call.caller.require_identity().token_hash.hex()] if terms.private else []
        race_id = derived_id("race.new", player.id, request.key, *secret) if request.key else random_id()
        await races.create(race_id, terms, lambda: admit(call))
        await races.for_viewer(race_id, player.id)
        return await follow(call, race_id)

    @api.request(wire.RaceJoin)
    async def join(call: Call, request: wire.RaceJoin) -> wire.RaceReply:
        player, race = await players.calling(call), await find(call, request.race)
        await races.join(race.id, player)
        return await follow(call, race.id)

    @api.request(wire.RaceLeave)
    async def leave(call: Call, request: wire.RaceLeave) -> wire.RaceReply:
        player, race = call.caller.require_identity(), await find(call, request.race)
        await races.repository.execute(race.id, Leave(player.id))
        return await follow(call, race.id)

    @api.request(wire.RaceRemove)
    async def remove(call: Call, request: wire.RaceRemove) -> wire.RaceReply:
        player, race = await players.calling(call), await find(call, request.race)
        await races.remove(race, player.id, request.player)
        return await follow(call, race.id)

    @api.request(wire.RaceStart)
    async def start(call: Call, request: wire.RaceStart) -> wire.RaceReply:
        player, race = await players.calling(call), await find(call, request.race)
        await races.settle(race, thoroughly=True)
        await races.repository.execute(race.id, Start(player.id))
        return await follow(call, race.id)

    @api.request(wire.RaceCancel)
    async def cancel(call: Call, request: wire.RaceCancel) -> wire.RaceReply:
        player, race = await players.calling(call), await find(call, request.race)
        await races.replan(race, player.id, None)
        return await follow(call, race.id)

    @api.request(wire.RaceReschedule)
    async def reschedule(call: Call, request: wire.RaceReschedule) -> wire.RaceReply:
        player, race = await players.calling(call), await find(call, request.race)
        await races.replan(race, player.id, request.starts_at)
        return await follow(call, race.id)

    @api.request(wire.RaceFinish)
    async def finish(call: Call, request: wire.RaceFinish) -> wire.RaceReply:
        player, race = await players.calling(call), await find(call, request.race)
        await races.finish(race, player.id)
        return await follow(call, race.id)

    @api.request(wire.RaceRematch)
    async def rematch(call: Call, request: wire.RaceRematch) -> wire.RaceReply:
        player = await players.calling(call)
        make_room(call.caller, RaceTopic)
        old = await races.for_viewer(request.race, player.id)
        return await follow(call, await races.rematch(old, player, lambda: admit(call), call.detach))

    @api.request(wire.RaceWatch)
    async def watch(call: Call, request: wire.RaceWatch) -> wire.RaceReply:
        return await follow(call, (await find(call, request.race)).id)

    core.unwatch(wire.RaceUnwatch, RaceTopic, lambda request: request.race)
