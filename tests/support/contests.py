"""Short ways into dailies and races, over the wire."""

from tests.support.games import KLEINE
from tests.support.waiting import eventually


async def named(node, name):
    player = await node.player()
    await player.ok("rename", name=name)
    return player


async def start_daily(player):
    return (await player.ok("daily", variant=KLEINE))["view"]["id"]


async def pass_countdown(node, clock):
    clock.advance(5)
    await node.tick()


async def end_daily(player, *moves):
    game = await start_daily(player)
    await player.play(game, *moves)
    await player.command("resign", game)
    return game


FREIE = "der-freie-napoleon"


async def attempt(player, moves, variant=KLEINE, *, end=True):
    game = (await player.ok("daily", variant=variant))["view"]["id"]
    reply = await player.play(game, *moves)
    if end and not (reply and reply["status"] == "won"):
        await player.command("resign", game)
    return game


async def open_race(host, *rivals, deal="12196", **terms):
    race = (await host.ok("race.new", variant=KLEINE, deal=deal, **terms))["race"]["id"]
    for rival in rivals:
        await rival.ok("race.join", race=race)
    return race


async def pushed(wire, status):
    def find():
        return next((p["race"] for p in reversed(wire.pushes("race")) if p["race"]["status"] == status), None)

    return await eventually(find)


async def take_seat(player):
    race = await pushed(player, "running")
    (player.game,) = (e["game"] for e in race["entrants"] if e["player"]["id"] == player.player["id"])
    return (await player.ok("watch", game=player.game))["view"]
