"""What is recorded: between them, these use every request and every route.

Whatever a better solver or a rewritten text would change is left out with `only`.
"""

from tests.support.compatibility.club import MOMENT
from tests.support.compatibility.recorder import only
from tests.support.games import KLEINE, OPENING, winning_line
from tests.support.puzzles import SOLUTION, TRAP


async def casual(talk):
    await talk.get("/v1/info", trim=lambda body: {k: v for k, v in body.items() if k != "version"})
    await talk.ask("Ada", "ping")
    await talk.ask("Ada", "new", variant=KLEINE)
    ada = await talk.join("Ada")
    game = (await talk.ask("Ada", "new", variant=KLEINE, deal="12196", key="first"))["view"]["id"]
    await talk.ask("Ada", "new", variant=KLEINE, deal="12196", key="first")
    await talk.get(f"/v1/games/{game}", "Ada")
    await talk.get("/v1/games")
    await talk.ask("watcher", "lobby.watch")
    await talk.ask("watcher", "lobby.unwatch")
    await talk.ask("watcher", "watch", game=game)
    await talk.push("Ada", "watchers")
    await talk.wait(2)
    for key in ("k1", "k1", "k2"):
        await talk.ask("Ada", "move", game=game, seq=1, move=OPENING[0], key=key)
    await talk.push("watcher", "update")
    await talk.ask("watcher", "unwatch", game=game)
    await talk.play("Ada", game, "t1-f1", "sideways", OPENING[1])
    for type in ("undo", "collect"):
        await talk.command("Ada", type, game)
    await talk.ask("Ada", "stuck", game=game)
    await talk.ask("watcher", "watch", game=game, after=2)
    await talk.join("Наполеон")
    await talk.ask("Наполеон", "rename", name="ADA")
    await talk.ask("Наполеон", "resign", game=game, seq=1)
    await talk.ask("Наполеон", "watch", game="nothing")
    await talk.ask("again", "hello", token=ada["token"])
    await talk.ask("stranger", "hello", token="wrong")
    await talk.command("Ada", "resign", game)
    await talk.push("watcher", "update", lambda push: push["status"] == "resigned")
    await talk.command("Ada", "undo", game)
    await talk.get(f"/v1/games/{game}/record")
    await talk.get("/v1/games/nothing", status=404)

    # Always taking the last legal move soon blocks this deal, where every solver gives the same hint.
    view = (await talk.ask("Ada", "new", variant=KLEINE, deal="12196"))["view"]
    legal = view["legal"]
    while legal:
        legal = (await talk.command("Ada", "move", view["id"], move=legal[-1]))["legal"]
        assert len(talk.steps) < 100
    await talk.command("Ada", "hint", view["id"])
    await talk.get(f"/v1/players/{ada['player']['id']}")


async def square(talk):
    await talk.join("Ada")
    game = (await talk.ask("Ada", "new", variant="napoleons-square", deal="1"))["view"]["id"]
    await talk.play("Ada", game, "stock-waste")
    await talk.command("Ada", "undo", game)


async def daily(talk):
    line = winning_line()
    await talk.plant_daily(1, line)
    ada, _ = await talk.join("Ada"), await talk.join("Bea")
    await talk.join("Robot", bot=True)
    games = {who: (await talk.ask(who, "daily", variant=KLEINE))["view"]["id"] for who in talk.wires.copy()}
    await talk.get(f"/v1/games/{games['Ada']}", "Bea")
    await talk.get(f"/v1/games/{games['Ada']}/record", status=403)
    await talk.command("Ada", "hint", games["Ada"])
    await talk.ask("watcher", "watch", game=games["Bea"])
    await talk.wait(10)
    await talk.play("Bea", games["Bea"], *line[:3])
    await talk.push("watcher", "update")
    await talk.play("Ada", games["Ada"], *line)
    await talk.get(f"/v1/daily/{KLEINE}/today", "Ada")
    await talk.ask("watcher", "daily.watch", variant=KLEINE)
    await talk.command("Bea", "resign", games["Bea"])
    await talk.push("watcher", "daily", lambda push: push["daily"]["total"] == 2)
    await talk.ask("watcher", "daily.unwatch")
    await talk.wait(24 * 3600)
    await talk.get(f"/v1/daily/{KLEINE}/{MOMENT[:10]}", "Bea")
    await talk.get(f"/v1/daily/{KLEINE}/{MOMENT[:10]}?bots=true")
    await talk.get(f"/v1/daily/{KLEINE}", "Ada")
    await talk.get(f"/v1/players/{ada['player']['id']}")


async def race(talk):
    for who in ("Ada", "Bea", "Cy"):
        await talk.join(who)
    race = (await talk.ask("Ada", "race.new", variant=KLEINE, deal="12196", seconds=60))["race"]["id"]
    await talk.ask("Ada", "race.start", race=race)
    await talk.get("/v1/races")
    for who, type in (("Bea", "join"), ("Cy", "join"), ("Cy", "leave"), ("Cy", "unwatch"), ("fan", "watch")):
        await talk.ask(who, f"race.{type}", race=race)
    await talk.ask("Ada", "race.start", race=race)
    await talk.wait(5)
    await talk.push("Bea", "race", lambda push: push["race"]["status"] == "running")
    game = talk.steps[-1]["push"]["race"]["entrants"][1]["game"]
    await talk.ask("Bea", "watch", game=game)
    await talk.wait(3)
    await talk.play("Bea", game, *OPENING)
    await talk.wait(60)
    await talk.push("Bea", "update")
    await talk.push("fan", "race", lambda push: push["race"]["status"] == "finished")
    await talk.get(f"/v1/races/{race}")
    await talk.ask("Bea", "race.rematch", race=race)


async def ended_game(talk, who, *moves, **fields):
    game = (await talk.ask(who, "new", variant=KLEINE, **fields or {"deal": "12196"}))["view"]["id"]
    await talk.wait(1)
    await talk.play(who, game, *moves)
    await talk.command(who, "resign", game)
    return game


async def server(talk):
    for path in ("/healthz", "/readyz"):
        await talk.get(path)
    await talk.get("/v1/variants", trim=only())
    await talk.get("/v1/lessons", trim=only())
    await talk.get("/v1/openapi.json", trim=only())
    await talk.get("/v1/asyncapi.json", trim=only())
    await talk.http("GET", "/metrics")


async def coach(talk):
    await talk.join("Ada")
    # The second move loses the game.
    lost = await ended_game(talk, "Ada", OPENING[0], "t2-c1")
    findings = only("verdict", "final_verdict", "losing_seq", "losing_move", "last_winnable_seq", "moves")
    await talk.get(f"/v1/games/{lost}/analysis", trim=findings)
    record = await talk.node.get(f"/v1/games/{lost}/record")
    await talk.http("POST", "/v1/records", body=record)
    await talk.http("POST", "/v1/records/analysis", body=record, trim=findings)
    origin = {"game": lost, "seq": 2}
    practice = (await talk.ask("Ada", "new", variant=KLEINE, origin=origin, moves=["t2-c1"]))["view"]["id"]
    await talk.command("Ada", "rewind", practice, trim=only("type", "game", "status", "verdict", "undone"))


async def tables(talk):
    _, _, cy = [await talk.join(who) for who in ("Ada", "Bea", "Cy")]
    game = (await talk.ask("Ada", "new", variant=KLEINE, deal="12196"))["view"]["id"]
    code = (await talk.ask("Ada", "table.open", game=game))["code"]
    await talk.ask("Bea", "table.join", game=game, code="wrong")
    for who in ("Cy", "Bea"):
        await talk.ask(who, "table.join", game=game, code=code)
    await talk.ask("Bea", "table.watch", game=game)
    await talk.ask("Bea", "table.hold", game=game, holding={"pile": "t7", "card": "8S"})
    await talk.push("Bea", "table", lambda push: push["table"]["seats"][2]["holding"])
    await talk.ask("Bea", "table.unwatch", game=game)
    await talk.play("Bea", game, OPENING[0])
    await talk.push("Ada", "update", lambda push: push["events"][0]["kind"] == "moved")
    await talk.ask("Ada", "table.leave", game=game, player=cy["player"]["id"])
    await talk.ask("Bea", "table.leave", game=game)
    await talk.get(f"/v1/games/{game}", "Ada")


async def ghosts(talk):
    ada, _ = await talk.join("Ada"), await talk.join("Bea")
    ghost = await ended_game(talk, "Ada", OPENING[0])
    game = await ended_game(talk, "Bea", *OPENING, ghost=ghost)
    await talk.get(f"/v1/games/{ghost}/progress")
    await talk.get(f"/v1/games/{game}/challenge")
    await talk.get(f"/v1/games/{ghost}/challengers")
    await talk.get(f"/v1/players/{ada['player']['id']}/challengers")


async def results(talk):
    ada = await talk.join("Ada")
    await ended_game(talk, "Ada", *OPENING)
    cursor = (await talk.get("/v1/results"))["cursor"]
    await ended_game(talk, "Ada")
    await talk.get(f"/v1/results?after={cursor}&wait=5", trim=only("results"))
    but_the_cursor = only("games", "more", "total")
    await talk.get("/v1/export", trim=but_the_cursor)
    cursor = (await talk.get(f"/v1/export?player={ada['player']['id']}&limit=1"))["cursor"]
    await talk.get(f"/v1/export?player={ada['player']['id']}&after={cursor}", trim=but_the_cursor)


async def watching(talk):
    player = (await talk.join("Ada"))["player"]["id"]
    await talk.ask("fan", "tv.watch", player=player)
    await talk.ask("fan", "lobby.watch")
    game = (await talk.ask("Ada", "new", variant=KLEINE, deal="12196"))["view"]["id"]
    await talk.play("Ada", game, OPENING[0])
    await talk.wait(1)
    await talk.push("fan", "tv", lambda push: push["game"])
    await talk.push("fan", "lobby", lambda push: push["games"] and push["games"][0]["moves"])
    await talk.ask("fan", "tv.unwatch")
    await talk.ask("fan", "watch", game=game)
    await talk.ask("fan", "react", game=game, reaction="bravo")
    await talk.push("Ada", "reaction")
    await talk.ask("fan", "player.watch", player=player)
    await talk.ask("Ada", "rename", name="Countess")
    await talk.push("fan", "player", lambda push: push["player"]["name"] == "Countess")
    await talk.ask("fan", "player.unwatch", player=player)
    await talk.ask("Ada", "preferences", unlisted=True)
    await talk.get("/v1/games")


async def clubs(talk):
    await talk.plant_daily(12196)
    ada, bea, cy = [(await talk.join(who))["player"]["id"] for who in ("Ada", "Bea", "Cy")]
    founded = (await talk.ask("Ada", "club.new", name="Old Guard", key="first"))["club"]
    club = founded["id"]
    await talk.get(f"/v1/clubs/{club}", "Bea", status=403)
    for who in ("Bea", "Cy"):
        await talk.ask(who, "club.join", club=club, code=founded["code"])
    await talk.get("/v1/clubs", "Bea")
    await talk.ask("Cy", "club.watch", club=club)
    await talk.ask("Ada", "club.rename", club=club, name="Young Guard")
    await talk.push("Cy", "club", lambda push: push["home"]["club"]["name"] == "Young Guard")
    await talk.ask("Ada", "club.leave", club=club, player=cy)
    await talk.push("Cy", "club.left")
    await talk.ask("Cy", "club.unwatch")
    await talk.ask("Ada", "club.relink", club=club)

    await talk.ask("Bea", "season.watch", season="week", club=club)
    game = (await talk.ask("Ada", "daily", variant=KLEINE))["view"]["id"]
    await talk.play("Ada", game, *OPENING)
    await talk.command("Ada", "resign", game)
    await talk.push("Bea", "season", lambda push: push["season"]["total"] == 1)
    await talk.ask("Bea", "season.unwatch")
    for path in ("daily", f"daily/{KLEINE}/today?club={club}", "seasons/month", f"players/{ada}/seasons"):
        await talk.get(f"/v1/{path}", "Ada")
    await talk.get("/v1/seasons/month?format=csv")
    await talk.get(f"/v1/clubs/{club}/home", "Bea")

    await talk.ask("Ada", "club.transfer", club=club, player=bea)
    await talk.ask("Ada", "club.leave", club=club)
    await talk.get(f"/v1/clubs/{club}", "Bea")
    await talk.ask("Bea", "club.close", club=club)
    await talk.wait(24 * 3600)
    await talk.get(f"/v1/daily/{KLEINE}/{MOMENT[:10]}/replay")


async def events(talk):
    _, _, cy = [await talk.join(who) for who in ("Ada", "Bea", "Cy")]
    terms = {"deal": "12196", "private": True, "capacity": 20, "starts_at": talk.node.clock() + 60_000}
    race = (await talk.ask("Ada", "race.new", variant=KLEINE, seconds=600, **terms))["race"]["id"]
    await talk.http("GET", f"/v1/races/{race}/calendar")
    await talk.get("/v1/races")
    await talk.ask("Cy", "race.join", race=race)
    await talk.ask("Ada", "race.remove", race=race, player=cy["player"]["id"])
    mistake = (await talk.ask("Cy", "race.new", variant=KLEINE, **terms))["race"]["id"]
    await talk.ask("Cy", "race.reschedule", race=mistake, starts_at=terms["starts_at"] + 60_000)
    await talk.ask("Cy", "race.cancel", race=mistake)
    await talk.wait(61)
    game = (await talk.get(f"/v1/races/{race}"))["entrants"][0]["game"]
    await talk.ask("Bea", "race.join", race=race, trim=only("type"))
    await talk.ask("Ada", "watch", game=game)
    await talk.play("Ada", game, OPENING[0])
    await talk.command("Ada", "resign", game)
    await talk.get(f"/v1/games/{game}")
    await talk.ask("Ada", "race.finish", race=race)
    await talk.leave("Bea")
    await talk.wait(400)
    await talk.ask("Ada", "race.finish", race=race)
    await talk.get(f"/v1/races/{race}?format=csv")


async def accounts(talk):
    ada = await talk.join("Ada")
    game = await ended_game(talk, "Ada", OPENING[0])
    code = (await talk.ask("Ada", "pair.new"))["code"]
    phone = await talk.ask("phone", "hello", pair=code)
    await talk.ask("stranger", "hello", pair=code)
    await talk.ask("Ada", "devices.list")
    await talk.ask("Ada", "devices.clear")
    await talk.ask("stranger", "hello", token=phone["token"])
    await talk.http("POST", "/v1/me/cookie", "Ada")
    await talk.http("GET", "/v1/me/export", "Ada")
    await talk.ask("Ada", "forget", name="Ada")
    await talk.ask("stranger", "hello", token=ada["token"])
    await talk.get(f"/v1/games/{game}")


async def offline(talk):
    await talk.join("Ada")
    await talk.get(f"/v1/deals/{KLEINE}/12196")
    await talk.get(f"/v1/deals/{KLEINE}", trim=only())
    await talk.ask("Ada", "check", request={"type": "rename", "id": 0, "name": "Bea"})
    for _ in range(2):
        await talk.ask(
            "Ada", "new", variant=KLEINE, deal="12196", offline=True, moves=[*OPENING, "undo"], key="k"
        )


async def matches(talk):
    ada, _ = [await talk.join(who) for who in ("Ada", "Bea")]
    await talk.ask("Ada", "match.join", variant=KLEINE)
    await talk.ask("Ada", "match.leave")
    await talk.ask("Ada", "ratings.watch")
    await talk.ask("Ada", "ratings.unwatch")
    await talk.get("/v1/ratings")
    await talk.get(f"/v1/players/{ada['player']['id']}/ratings")
    await talk.get("/v1/me/races", "Ada")


async def puzzles(talk):
    await talk.join("Ada")
    await talk.plant("puzzle", daily=True)
    await talk.get("/v1/puzzles/daily")
    puzzle = (await talk.ask("Ada", "puzzle.next"))["puzzle"]["id"]
    await talk.get(f"/v1/puzzles/{puzzle}")
    await talk.ask("Ada", "puzzle.answer", puzzle=puzzle, moves=TRAP, key="k")
    await talk.ask("Ada", "puzzle.answer", puzzle=puzzle, moves=SOLUTION)
    await talk.plant("puzzle", rating=1300)
    await talk.ask("Ada", "puzzle.keep")


async def host(talk):
    _, bea = [await talk.join(who) for who in ("Ada", "Bea")]
    await talk.plant("moderator", name="Ada")
    await talk.plant_daily(1, winning_line())
    game = (await talk.ask("Bea", "daily", variant=KLEINE))["view"]["id"]
    await talk.play("Bea", game, *winning_line())
    await talk.wait(1)
    await talk.ask("Bea", "daily.appeal", game=game)
    await talk.ask("Ada", "report", player=bea["player"]["id"], reason="cheating", game=game, note="Too fast")
    await talk.ask("Bea", "announcement.watch")
    await talk.ask("Ada", "host.act", action="set-announcement", text="Prizes", trim=only("type"))
    await talk.push("Bea", "announcement")
    await talk.ask("Bea", "announcement.unwatch")
    await talk.ask("Bea", "host.act", action="release", subject=game)
    await talk.wait(1)
    await talk.get("/v1/host/overview", "Ada", trim=only("blocked_words"))
    for route in ("players?q=Bea", "reports", "clubs", "invites", "log"):
        await talk.get(f"/v1/host/{route}", "Ada")
    for route in ("holds", f"audit/{MOMENT[:10]}"):
        await talk.get(f"/v1/host/{route}", "Ada", trim=only("total"))
    await talk.get(f"/v1/host/evidence/{game}", "Ada", trim=only("line", "nearest_line"))


CONVERSATIONS = (
    *(casual, square, daily, race),
    *(server, coach, tables, ghosts, results, watching, clubs, events, accounts),
    *(offline, matches, puzzles, host),
)
