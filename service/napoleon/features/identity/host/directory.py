"""Lists and finds the players, clubs and invites that a host means."""

from collections.abc import Iterable
from typing import Any, TypeVar

from napoleon.eventlog.repository import Repository
from napoleon.features.identity.clubs.clubs import Clubs
from napoleon.features.identity.clubs.model import Club
from napoleon.features.identity.players.admission import Admission
from napoleon.features.identity.players.invites import Invite, invite_id
from napoleon.features.identity.players.model import Player
from napoleon.features.identity.players.names import likenesses
from napoleon.features.identity.players.players import Players
from napoleon.runtime.errors import Refusal
from napoleon.server.core import Core

S = TypeVar("S")
Named = TypeVar("Named", Player, Club)


def label(named: Player | Club) -> str:
    return f"{named.name} ({named.id})"


def _only(found: Iterable[Named], typed: str, what: str, command: str) -> Named:
    match list(found):
        case []:
            raise Refusal(
                "not_found", f"no {what} has the id or name {typed!r}; `napoleon admin {command}` lists them"
            )
        case [one]:
            return one
        case several:
            choices = ", ".join(map(label, several))
            raise Refusal("bad_request", f"{typed!r} looks like several names; give an id: {choices}")


class Directory:
    def __init__(self, core: Core, players: Players, admission: Admission, clubs: Clubs) -> None:
        self._inventory = core.store.inventory
        self._turns = core.turns
        self._players = players
        self._invites = admission.invites
        self._clubs = clubs.repository

    async def players(self, part: str = "") -> list[Player]:
        return [player for player in await self._search(self._players.repository, part) if not player.deleted]

    async def clubs(self, part: str = "") -> list[Club]:
        return [club for club in await self._search(self._clubs, part) if not club.closed]

    async def invites(self) -> list[tuple[Invite, Player | None]]:
        """Oldest first, each with the player who used it."""
        invites = await self._invites.find_all(await self._ids(self._invites))
        users = {p.id: p for p in await self._players.repository.find_all(each.id for each in invites)}
        return [(each, users.get(each.id)) for each in sorted(invites, key=lambda each: each.issued_at)]

    async def player(self, typed: str) -> Player:
        """By id, by a link to the player's page, or by name. An id wins over a name that imitates it."""
        if player := await self._players.find(typed.strip().rpartition("/player/")[2].rstrip("/")):
            return player
        found = await self._players.bearers(typed)
        return _only({p for p in found if p.name == typed.strip()} or found, typed, "player", "players")

    async def club(self, typed: str) -> Club:
        """Likewise."""
        club = await self._clubs.find(typed.strip().rpartition("/club/")[2].partition("#")[0].rstrip("/"))
        if club and not club.closed:
            return club
        found = [club for club in await self.clubs(typed) if likenesses(club.name) & likenesses(typed)]
        return _only(found, typed, "open club", "clubs")

    async def invite(self, typed: str) -> Invite:
        """By its code, its link or its id."""
        text = typed.strip().rpartition("invite=")[2]
        invite = await self._invites.find(invite_id(text)) or await self._invites.find(text)
        if invite is None:
            raise Refusal("not_found", "there is no such invite; `napoleon admin invites` lists them")
        return invite

    async def _search(self, repository: Repository[Named, Any, Any], part: str) -> list[Named]:
        """Those whose id or name holds `part` or something that looks like it, by name."""
        wanted = likenesses(part)

        async def match(id_: str) -> Named | None:
            each = await repository.find_readable(id_)
            if each and (part.strip() in id_ or any(a in b for b in likenesses(each.name) for a in wanted)):
                return each
            return None

        found = await self._turns.map(match, await self._ids(repository))
        return sorted((each for each in found if each), key=lambda each: each.name.casefold())

    async def _ids(self, repository: Repository[S, Any, Any]) -> list[str]:
        return [stream.partition(":")[2] for stream in await self._inventory.names(repository.aggregate.kind)]
