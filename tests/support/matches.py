"""Short ways into matches, over the wire."""

import asyncio

from tests.support.contests import pass_countdown, take_seat
from tests.support.games import KLEINE, winning_line
from tests.support.waiting import eventually


def deal_at_once(*nodes):
    """Every match then has deal 1, whose win is known, and no test waits for the solver."""

    async def winnable_deal(variant, asker):
        return 1, tuple(winning_line())

    for node in nodes:
        node.service.games.dealer.winnable_deal = winnable_deal


async def join(player, variant=KLEINE):
    player.messages[:] = [message for message in player.messages if message["type"] != "race"]
    return await player.ok("match.join", variant=variant)


async def found(player):
    """The match that the player was last told of."""
    pushes = await eventually(lambda: [p for p in player.pushes("race") if p["race"]["status"] != "finished"])
    return pushes[-1]["race"]


async def start_match(node, clock, *players):
    """Gives the race's id. Each player's `game` is then theirs in it."""
    for player in players:
        await join(player)
    clock.advance(9)  # They then accept any gap in rating.
    (race,) = {race["id"] for race in await asyncio.gather(*map(found, players))}
    await pass_countdown(node, clock)
    for player in players:
        await take_seat(player)
    return race


async def play_match(node, clock, winner, loser):
    race = await start_match(node, clock, winner, loser)
    await winner.play(winner.game, winning_line()[0])
    for player in (loser, winner):
        await player.command("resign", player.game)
    await node.tick()
    for player in (loser, winner):
        await player.ok("race.unwatch", race=race)
    return race
