"""The request `check`, which decides another request and stores nothing."""

from napoleon.features.compete.races import model as race
from napoleon.features.compete.races.races import Races
from napoleon.features.identity.clubs import model as club
from napoleon.features.identity.clubs.clubs import Clubs
from napoleon.features.identity.players import model as player
from napoleon.features.identity.players.names import clean_name
from napoleon.features.identity.players.players import Players
from napoleon.features.play.games import seating
from napoleon.features.play.games.games import Games
from napoleon.features.play.games.model import GAME
from napoleon.features.play.games.parsing import deal_number, variant_named
from napoleon.protocol.checks import Check
from napoleon.protocol.clubs import ClubJoin, ClubNew
from napoleon.protocol.games import New
from napoleon.protocol.messages import Ok
from napoleon.protocol.players import Rename
from napoleon.protocol.races import RaceJoin, RaceNew
from napoleon.protocol.tables import TableJoin
from napoleon.server.calls import Call
from napoleon.server.core import Core

_NEWCOMER = ""
"""Stands for the player that a visitor would become."""


def install_checks(core: Core, players: Players, clubs: Clubs, games: Games, races: Races) -> None:
    @core.api.request(Check)
    async def check(call: Call, asked: Check) -> Ok:
        caller = await players.calling(call) if call.caller.identity else None
        player_id, now = caller.id if caller else _NEWCOMER, core.clock()
        match request := asked.request:
            case Rename():
                name = clean_name(request.name)
                if not caller or player.decide(caller, player.Rename(name, False, caller.seq + 1), now):
                    await players.require_free(await players.allowed_name(name), player_id)
            case ClubNew():
                await players.allowed_name(request.name)
            case ClubJoin():
                found = await clubs.repository.find(request.club)
                club.decide(found, await clubs.joining(found, player_id, request.code), now)
            case New() | RaceNew():
                variant_named(request.variant)
                deal_number(request.deal)
                if isinstance(request, RaceNew):
                    race.require_valid_start(request.starts_at, now)
            case RaceJoin():
                wanted = await races.for_viewer(request.race, player_id)
                await races.joining(wanted, player_id, bot=bool(caller and caller.bot))
            case TableJoin():
                GAME.decide(await games.get(request.game), seating.Join(player_id, request.code), now)
        return Ok()
