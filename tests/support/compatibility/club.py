"""A small club with a bit of everything that is stored, and all that the routes say about it."""

from napoleon.features.identity.players.invites import Withdrawn, invite_id
from napoleon.features.play.games.model import Act
from napoleon.rules.game import Hinted
from tests.support.games import KLEINE, OPENING, plant_daily, winning_line
from tests.support.matches import deal_at_once, play_match
from tests.support.puzzles import SOLUTION, plant_puzzle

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
    await node.service.delivery.drained()
    await ada.ok("daily.appeal", game=games["won"])
    await node.service.host.actions.run("release", games["won"])
    for action in ("exclude", "include"):
        await node.service.host.actions.run(action, ada.player["id"])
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
    await _share_and_practise(node, wires, games)
    clock.advance(hours=24)
    await node.tick()

    waiting = (await josephine.ok("race.new", variant=KLEINE, deal="7"))["race"]["id"]
    rematch = (await ada.ok("race.rematch", race=race))["race"]["id"]
    tokens = {name: wire.token for name, wire in wires.items()}
    tokens["Robot"] = await players.replace_token(robot.player["id"])
    club, events = await _found_clubs(node, wires)
    invites = await _invite_pair_and_forget(node, wires, tokens)
    puzzle = await _match_puzzle_and_moderate(node, wires, games)
    for wire in wires.values():
        await wire.close()
    await node.tick()
    return {
        "club": club,
        "invites": invites,
        "now": clock(),
        "players": {name: wire.player["id"] for name, wire in wires.items()},
        "tokens": tokens,
        "replaced_token": robot.token,
        "games": games,
        "races": {"finished": race, "open": waiting, "rematch": rematch},
        "events": events,
        "puzzle": puzzle,
    }


async def _share_and_practise(node, wires, games):
    ada, josephine, _, robot = wires.values()
    shared = games["shared"] = (await ada.new())["id"]
    code = (await ada.ok("table.open", game=shared))["code"]
    for guest in (robot, josephine):
        await guest.ok("table.join", game=shared, code=code)
    await josephine.play(shared, OPENING[0], "undo", OPENING[0])
    hint = Act(josephine.player["id"], josephine.seq[shared], Hinted("unknown", ()))
    await node.service.games.repository.execute(shared, hint)
    await ada.ok("table.leave", game=shared, player=robot.player["id"])
    await josephine.ok("table.leave", game=shared)

    games["practice"] = (await ada.new(deal=None, origin={"game": games["open"], "seq": 3}))["id"]
    games["ghost"] = (await ada.new(deal=None, ghost=games["hinted"]))["id"]
    node.clock.advance(1)
    await ada.command("resign", games["ghost"])
    await robot.ok("preferences", unlisted=True)


async def _found_clubs(node, wires):
    """One that closes, and one that holds an event with a latecomer."""
    ada, josephine = wires["Ada"], wires["Жозефина"]
    guest = wires["Guest"] = await node.player()
    closed = (await ada.ok("club.new", name="Closed"))["club"]["id"]
    await ada.ok("club.close", club=closed)
    founded = (await josephine.ok("club.new", name="Old Guard"))["club"]
    club = founded["id"]
    for wire in (ada, guest):
        await wire.ok("club.join", club=club, code=founded["code"])
    await guest.ok("club.leave", club=club)
    await guest.ok("club.join", club=club, code=founded["code"])

    starts_at = node.clock() + 90_000
    terms = {"variant": KLEINE, "deal": "12196", "club": club, "starts_at": starts_at, "seconds": 600}
    event = (await ada.ok("race.new", **terms))["race"]["id"]
    await ada.ok("race.reschedule", race=event, starts_at=starts_at - 30_000)
    await guest.ok("race.join", race=event)
    await ada.ok("race.remove", race=event, player=guest.player["id"])
    node.clock.advance(70)
    await node.tick()
    await josephine.ok("race.join", race=event)
    await node.tick()
    node.clock.advance(600)
    await node.tick()

    await josephine.ok("club.leave", club=club, player=guest.player["id"])
    await josephine.ok("club.rename", club=club, name="Young Guard")
    await josephine.ok("club.relink", club=club)
    return (await josephine.ok("club.transfer", club=club, player=ada.player["id"]))["club"], [event]


async def _invite_pair_and_forget(node, wires, tokens):
    admission, ada = node.service.admission, wires["Ada"]
    invites = {state: await admission.issue(note=state) for state in ("open", "used", "withdrawn")}
    await admission.invites.execute(invite_id(invites["withdrawn"]), Withdrawn())

    gone = wires["Gone"] = await node.player(invite=invites["used"])
    await gone.ok("rename", name="Gone")
    await gone.command("resign", (await gone.new())["id"])
    race = (await gone.ok("race.new", variant=KLEINE, deal="12196", seconds=60))["race"]["id"]
    await ada.ok("race.join", race=race)
    await gone.ok("race.start", race=race)
    await gone.ok("forget", name="Gone")
    for seconds in (5, 60):
        node.clock.advance(seconds)
        await node.tick()
    tokens["Gone"] = gone.token

    tokens["Lost phone"] = (await node.player(pair=(await ada.ok("pair.new"))["code"])).token
    await ada.ok("devices.clear")
    tokens["Phone"] = (await node.player(pair=(await ada.ok("pair.new"))["code"])).token
    return invites


async def _match_puzzle_and_moderate(node, wires, games):
    ada, josephine = wires["Ada"], wires["Жозефина"]
    deal_at_once(node)
    await play_match(node, node.clock, ada, josephine)
    games["match"] = ada.game
    games["offline"] = (await josephine.new(offline=True, moves=[*OPENING, "undo"]))["id"]

    puzzle = await plant_puzzle(node)
    await ada.ok("puzzle.next")
    await ada.ok("puzzle.answer", puzzle=puzzle, moves=SOLUTION)

    act = node.service.host.actions.run
    await act("appoint", ada.player["id"])
    await ada.ok("report", player=josephine.player["id"], reason="name", note="Hard to type")
    await node.tick()
    for action in ("lock-name", "close-reports"):
        await act(action, josephine.player["id"])
    await act("set-rules", text="Be kind.")
    await ada.error("host.act", action="rename", subject=josephine.player["id"], text="Ada")
    return puzzle


async def read_routes(node, club):
    """What anyone is told, and what Ada is told as a member."""
    players, games, id_ = club["players"].values(), club["games"].values(), club["club"]["id"]
    public = [
        *(
            f"/v1/players/{player}{tail}"
            for player in players
            for tail in ("", "/seasons", "/challengers", "/ratings")
        ),
        *(f"/v1/games/{game}{tail}" for game in games for tail in ("", "/record")),
        *(f"/v1/races/{race}" for race in club["races"].values()),
        *(f"/v1/races?status={status}" for status in ("open", "finished")),
        *(f"/v1/daily/{KLEINE}{tail}" for tail in ("", f"/{DAY}", f"/{DAY}?bots=true")),
        *("/v1/seasons/month", "/v1/seasons/week", "/v1/results", "/v1/export"),
        f"/v1/puzzles/{club['puzzle']}",
    ]
    members = [
        *("/v1/clubs", f"/v1/clubs/{id_}", f"/v1/seasons/month?club={id_}"),
        *(f"/v1/races/{event}" for event in club["events"]),
        f"/v1/races?club={id_}&status=finished",
        *("/v1/host/log", "/v1/host/reports"),
    ]

    async def read(path, viewer=None):
        body = await node.get(path, viewer)
        if isinstance(body, dict):
            for unstored in ("cursor", "watchers"):
                body.pop(unstored, None)
        return body

    ada = await node.player(token=club["tokens"]["Ada"])
    return {
        "routes": {path: await read(path) for path in public},
        "members_routes": {path: await read(path, ada) for path in members},
    }
