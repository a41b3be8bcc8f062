"""Who can no longer act, and so must hold no role or place that others wait on."""

from collections.abc import Iterable

from .model import Player
from .players import Players


def has_gone(player: Player) -> bool:
    return player.banned or player.deleted


async def gone_among(players: Players, ids: Iterable[str]) -> frozenset[str]:
    return frozenset(player.id for player in await players.all_shown(ids) if has_gone(player))
