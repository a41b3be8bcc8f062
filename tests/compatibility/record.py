"""Made the fixtures in `v1/`: `python -m tests.compatibility.record FOLDER`.

Released fixtures are never made again. For a new format or new requests, record into a new folder.
"""

import asyncio
import json
import re
import sys
import tempfile
from collections import Counter
from pathlib import Path

from napoleon.admin.backup import back_up
from tests.compatibility.club import MOMENT, found_club, read_routes
from tests.support.games import KLEINE, OPENING, plant_daily, winning_line
from tests.support.nodes import LocalNode, MovableClock
from tests.support.redis_servers import RedisServer
from tests.support.waiting import eventually

_VARYING = {
    "token": r"[a-z2-7]{16}\.[\w-]{32}",
    "id": r"\b[a-z2-7]{16}\b",
    "name": r'(?<="name":")[A-Z][a-z]+ [A-Z][a-z]+ \d{3,}',
}


class Recorder:
    def __init__(self, node):
        self.node, self.steps, self.wires = node, [], {}

    async def ask(self, who, type, **fields):
        if who not in self.wires:
            self.wires[who] = await self.node.connect()
        reply = await self.wires[who].ask(type, **fields)
        self.steps.append({"who": who, "request": {"type": type, **fields}, "reply": reply})
        return reply

    async def join(self, who, **fields):
        reply = await self.ask(who, "hello", **fields)
        self.wires[who].token = reply["token"]
        await self.ask(who, "rename", name=who)
        return reply

    async def command(self, who, type, game, **fields):
        return await self.ask(who, type, game=game, seq=self.wires[who].seq[game], **fields)

    async def play(self, who, game, *moves):
        for move in moves:
            await self.command(who, "move", game, move=move)

    async def push(self, who, type, wanted=lambda push: True):
        found = await eventually(lambda: [p for p in self.wires[who].pushes(type) if wanted(p)])
        self.steps.append({"who": who, "push": found[-1]})

    async def get(self, path, who=None, status=200, trim=lambda body: body):
        body = trim(await self.node.get(path, self.wires.get(who), status))
        self.steps.append({"who": who, "get": path, "status": status, "reply": body})

    async def wait(self, seconds):
        self.node.clock.advance(seconds)
        await self.node.tick()
        self.steps.append({"wait": seconds})

    def text(self):
        text = "".join(json.dumps(s, ensure_ascii=False, separators=(",", ":")) + "\n" for s in self.steps)
        counts = Counter()
        for kind, pattern in _VARYING.items():
            for value in dict.fromkeys(re.findall(pattern, text)):
                counts[kind] += 1
                text = text.replace(value, f"<{kind}{counts[kind]}>")
        return text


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
    await plant_daily(talk.node, number=1, line=line)
    talk.steps.append({"daily": {"variant": KLEINE, "number": 1, "line": line}})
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


async def record(folder, redis):
    for conversation in (casual, square, daily, race, None):
        redis.flush()
        clock = MovableClock()
        clock.set(MOMENT)
        node = await LocalNode(redis.url, clock).start()
        try:
            if conversation:
                await conversation(talk := Recorder(node))
                (folder / f"{conversation.__name__}.jsonl").write_text(talk.text(), encoding="utf-8")
            else:
                club = await found_club(node)
                club["routes"] = await read_routes(node, club)
                (folder / "club.json").write_text(
                    json.dumps(club, ensure_ascii=False) + "\n", encoding="utf-8"
                )
                await back_up(node.service, folder / "club.backup")
        finally:
            await node.stop()


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch, RedisServer(scratch) as server:
        asyncio.run(record(Path(sys.argv[1]), server))
