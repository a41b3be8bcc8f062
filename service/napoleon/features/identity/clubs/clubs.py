"""Founding, joining and finding clubs."""

from contextlib import suppress

from napoleon.eventlog.policy import Policy
from napoleon.eventlog.projection import Projection
from napoleon.features.identity.players.gone import gone_among
from napoleon.features.identity.players.model import PLAYER, Player, is_ruled_on
from napoleon.features.identity.players.players import Players
from napoleon.protocol import clubs as wire
from napoleon.runtime.errors import Refusal
from napoleon.runtime.ids import random_id
from napoleon.runtime.tasks import gather
from napoleon.server.core import Core
from napoleon.store.redis.errors import Unavailable
from napoleon.store.views.ranking import Ranking, Ranks
from napoleon.store.views.views import Views

from .memberships import MEMBERSHIPS, Claimed, Memberships
from .model import CLUB, Club, Founded, HandedOver, Join, Leave, Manage, PassOn, decide, require_member


async def _project_ban(views: Views, player: Player) -> None:
    """Keeps the set of banned players, so that counting a club's members reads none of their streams."""
    if player.rulings:
        await Ranking(views, "players", "banned").put(
            player.id, 0 if player.banned else None, len(player.rulings)
        )


class Clubs:
    def __init__(self, core: Core, players: Players) -> None:
        self.repository = core.registry.add(CLUB)
        self.memberships = core.registry.add(MEMBERSHIPS)
        self._players = players
        views = core.add_projection(
            Projection(name="bans", version=1, source=PLAYER, cares=is_ruled_on, project=_project_ban)
        )
        self._banned = Ranking(views, "players", "banned")
        self._clock = core.clock
        self._turns = core.turns

        async def pass_on(club: Club) -> None:
            await self.settle(club)

        core.delivery.add(Policy(name="pass-club-on", source=CLUB, act=pass_on))

    async def for_member(self, club_id: str, player_id: str | None) -> Club:
        """The club as it is stored now. Refuses anyone who is not in it."""
        return require_member(await self.repository.find(club_id), player_id)

    async def members(self, club_id: str) -> tuple[str, ...]:
        club = await self.repository.find(club_id)
        return club.members if club else ()

    async def of(self, player_id: str) -> list[Club]:
        held = await self.memberships.find(player_id) or Memberships()
        clubs = await self.repository.find_all(place.club for place in held.places)
        return [club for club in clubs if player_id in club.members]

    async def settle(self, club: Club) -> Club:
        """Passes on a club whose owner has been banned or deleted."""
        if not club.closed and await gone_among(self._players, [club.owner]):
            club, _ = await self.repository.execute(
                club.id, PassOn(await gone_among(self._players, club.members))
            )
        return club

    async def transfer(self, club_id: str, heir: str, owner: str | None = None) -> Club:
        """Without `owner`, it is the server's host who asks."""
        command = Manage(owner, HandedOver(heir)) if owner else HandedOver(heir)
        decide(await self.repository.find(club_id), command, self._clock())
        if await gone_among(self._players, [heir]):
            raise Refusal("forbidden", "a club cannot be handed to a banned or deleted player")
        return (await self.repository.execute(club_id, command)).state

    async def show(self, club: Club) -> wire.Club:
        with suppress(Unavailable):
            club = await self.settle(club)
        members = await self._turns.shared(club.members, lambda: self._players.all_shown(club.members))
        shown = tuple(member.public() for member in members if not member.banned)
        return wire.Club(club.id, club.name, club.owner, shown, club.code)

    async def summary(self, club: Club) -> wire.ClubSummary:
        return wire.ClubSummary(club.id, club.name, club.owner, len(club.members) - await self._bans(club))

    async def joining(self, club: Club | None, player_id: str, code: str) -> Join:
        return Join(player_id, code, await self._bans(club) if club else 0)

    async def _bans(self, club: Club) -> int:
        return (await (await self.ranks_in(self._banned, club.members)).page(0, 0))[0]

    async def ranks_in(self, ranking: Ranking, members: tuple[str, ...]) -> Ranks:
        return await self._turns.run(len(members), lambda: ranking.among(members))

    async def found(self, club_id: str, player_id: str, typed_name: str) -> Club:
        founded = Founded(player_id, await self._players.allowed_name(typed_name), random_id())
        await self._claim_place(player_id, club_id, 0)
        return (await self.repository.execute(club_id, founded)).state

    async def join(self, club_id: str, player_id: str, code: str) -> Club:
        club = await self.repository.find(club_id)
        command = await self.joining(club, player_id, code)
        # Decided here too, so that a join that would be refused claims nothing.
        if decide(club, command, self._clock()) and club:
            await self._claim_place(player_id, club_id, club.departures.count(player_id))
        return (await self.repository.execute(club_id, command)).state

    async def leave_all(self, player_id: str) -> None:
        """Each club that the player owns passes to its member of longest standing, or else closes."""
        await gather(self.repository.execute(club.id, Leave(player_id)) for club in await self.of(player_id))

    async def _claim_place(self, player_id: str, club_id: str, departures: int) -> None:
        places = (await self.memberships.find(player_id) or Memberships()).places
        clubs = {club.id: club for club in await self.repository.find_all(place.club for place in places)}
        lapsed = (p.number for p in places if not p.binds(player_id, clubs.get(p.club), self._clock()))
        await self.memberships.execute(player_id, Claimed(club_id, departures, tuple(lapsed)))
