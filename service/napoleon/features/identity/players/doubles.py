"""Finds two players under one name, which happens if Redis has lost a claim on it."""

from .model import Player
from .names import likenesses
from .players import Players


class DoubledNames:
    """For `admin check`, which gives it every player in turn."""

    def __init__(self, players: Players) -> None:
        self._players = players
        self._first_bearers: dict[str, str] = {}

    async def check(self, player: Player) -> None:
        forms = set() if player.deleted else likenesses(player.name)
        earlier = {self._first_bearers.setdefault(form, player.id) for form in forms} - {player.id}
        for other in await self._players.repository.find_all(earlier):
            if other.deleted or not forms & likenesses(other.name):
                continue
            holders = {holder.id for holder in await self._players.bearers(player.name)}
            # The first release gave a claim each to some names that count as alike today.
            if player.name == other.name or not {player.id, other.id} <= holders:
                unclaimed = other if player.id in holders else player
                raise ValueError(
                    f"its name, {player.name}, is also that of player {other.id}; "
                    f"`napoleon admin rename {unclaimed.id} NAME` settles that"
                )
