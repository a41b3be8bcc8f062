"""Writes down a conversation with a node, one step a line, as `test_conversations.py` replays it."""

import json
import re
from collections import Counter

from tests.support.games import KLEINE, OPENING, plant_daily
from tests.support.puzzles import plant_puzzle
from tests.support.waiting import eventually

_VARYING = {
    "token": r"[a-z2-7]{16}\.[\w-]{32}",
    "cursor": r'(?<="cursor":")[^"]+',
    "id": r"\b[a-z2-7]{16}\b",
    "name": r'(?<="name":")[A-Z][a-z]+ [A-Z][a-z]+ \d{3,}',
}


def only(*names):
    """A `trim` that keeps these fields."""
    return lambda body: {name: body[name] for name in names}


def _whole(body):
    return body


def _lasting(value):
    """Without the solver's wording, and the spectators, whose count is shared a moment after it changes."""
    if isinstance(value, dict):
        return {name: _lasting(part) for name, part in value.items() if name not in ("reason", "watchers")}
    return list(map(_lasting, value)) if isinstance(value, list) else value


async def fetch(node, method, path, viewer, body):
    """As the site's own page would ask. Only JSON is read."""
    headers = {"Origin": node.url} | ({"Authorization": f"Bearer {viewer.token}"} if viewer else {})
    async with node.http.request(method, node.url + path, data=body, headers=headers) as response:
        data, media = await response.read(), response.content_type
    return {"status": response.status, "media": media, "body": json.loads(data) if "json" in media else None}


async def hang_up(node, wire):
    others = len(node.service.sessions) - 1
    await wire.close()
    await eventually(lambda: len(node.service.sessions) <= others)


PLANTS = {
    "puzzle": plant_puzzle,
    "moderator": lambda node, name: node.service.host.actions.run("appoint", name),
}
"""What no client can bring about."""


class Recorder:
    def __init__(self, node):
        self.node, self.steps, self.wires, self.codes = node, [], {}, []

    async def ask(self, who, type, trim=_whole, **fields):
        if who not in self.wires:
            self.wires[who] = await self.node.connect()
        reply = await self.wires[who].ask(type, **fields)
        self.steps.append({"who": who, "request": {"type": type, **fields}, "reply": trim(reply)})
        if reply["type"] == "ok":
            holders = reply, reply.get("club") or {}, reply.get("home", {}).get("club", {})
            self.codes += filter(None, (holder.get("code") for holder in holders))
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

    async def get(self, path, who=None, status=200, trim=_whole):
        body = await self.node.get(path, self.wires.get(who), status)
        self.steps.append({"who": who, "get": path, "status": status, "reply": trim(body)})
        return body

    async def http(self, method, path, who=None, body=None, trim=_whole):
        """For a `POST`, or a download of which only the type is kept."""
        reply = await fetch(self.node, method, path, self.wires.get(who), body)
        assert reply["status"] == 200, reply
        reply["body"] = trim(reply["body"])
        self.steps.append({"who": who, "method": method, "path": path, "body": body, "reply": reply})

    async def plant_daily(self, number, line=OPENING):
        await plant_daily(self.node, number=number, line=line)
        self.steps.append({"daily": {"variant": KLEINE, "number": number, "line": line}})

    async def plant(self, what, **details):
        await PLANTS[what](self.node, **details)
        self.steps.append({"plant": what, "details": details})

    async def leave(self, who):
        await hang_up(self.node, self.wires.pop(who))
        self.steps.append({"who": who, "leave": True})

    async def wait(self, seconds):
        self.node.clock.advance(seconds)
        await self.node.tick()
        self.steps.append({"wait": seconds})

    def text(self):
        steps = ({k: part if k == "request" else _lasting(part) for k, part in s.items()} for s in self.steps)
        lines = (json.dumps(step, ensure_ascii=False, separators=(",", ":")) for step in steps)
        text, counts = "".join(f"{line}\n" for line in lines), Counter()
        for number, code in enumerate(dict.fromkeys(self.codes), 1):
            text = text.replace(code, f"<code{number}>")
        for kind, pattern in _VARYING.items():
            for value in dict.fromkeys(re.findall(pattern, text)):
                counts[kind] += 1
                text = text.replace(value, f"<{kind}{counts[kind]}>")
        return text
