"""A small club with a bit of everything that is stored, and all that the routes say about it."""

from napoleon.games.model import Act
from napoleon.rules.game import Hinted
from tests.support.games import KLEINE, OPENING, plant_daily, winning_line

MOMENT = "2026-03-14T12:00:00+00:00"
DAY = MOMENT[:10]


async def found_club(node):
    """Plays for two days on a node whose clock stands at `MOMENT`."""
    clock, players, line = node.clock, node.service.players, winning_line()
    wires = {name: await node.player(bot=name == "Robot") for name in ("Ada", "Жозефина", "Cheat", "Robot")}
    for name, wire in wires.items():
        await wire.ok("rename", name=name)
    ada, josephine, cheat, robot = wires.values()
    games = {}

    async def play(label, wire, view, *moves):
        games[label] = view["id"]
        clock.advance(10)
        await wire.play(view["id"], *moves)

    await play("open", ada, await ada.new(), *OPENING, "undo")
    await play("square", ada, await ada.new("napoleons-square", "1"), "stock-waste", "undo", "stock-waste")
    await play("hinted", josephine, await josephine.new(deal="1"), line[0])
    # The hint is given here, so that no solver has to be started.
    await node.service.games.repository.execute(
        games["hinted"], Act(josephine.player["id"], 2, Hinted("winnable", tuple(line[1:])))
    )
    josephine.seq[games["hinted"]] = 3
    await josephine.play(games["hinted"], *line[1:])

    await plant_daily(node, number=1, line=line)
    for label, wire, moves in (
        ("voided", cheat, line),
        ("won", ada, (line[0], "undo", *line)),
        ("expired", josephine, line[:20]),
        ("bot", robot, line[:5]),
    ):
        await play(label, wire, (await wire.ok("daily", variant=KLEINE))["view"], *moves)
    await players.void(cheat.player["id"], games["voided"])
    await players.ban(cheat.player["id"])
    await players.rename(cheat.player["id"], "Sorry", by_host=True)

    race = (await ada.ok("race.new", variant=KLEINE, deal="12196", seconds=60))["race"]["id"]
    for wire, step in ((robot, "join"), (robot, "leave"), (josephine, "join"), (ada, "start")):
        await wire.ok(f"race.{step}", race=race)
    clock.advance(5)
    await node.tick()
    game = (await node.get(f"/v1/races/{race}"))["entrants"][1]["game"]
    await play("raced", josephine, (await josephine.ok("watch", game=game))["view"], *OPENING)
    await josephine.command("resign", game)
    clock.advance(hours=24)
    await node.tick()

    waiting = (await josephine.ok("race.new", variant=KLEINE, deal="7"))["race"]["id"]
    tokens = {name: wire.token for name, wire in wires.items()}
    tokens["Robot"] = await players.replace_token(robot.player["id"])
    for wire in wires.values():
        await wire.close()
    await node.tick()
    return {
        "now": clock(),
        "players": {name: wire.player["id"] for name, wire in wires.items()},
        "tokens": tokens,
        "replaced_token": robot.token,
        "games": games,
        "races": {"finished": race, "open": waiting},
    }
