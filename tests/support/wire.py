"""A bare client of the protocol that keeps every frame, for testing the server without the SDK."""

import asyncio
import itertools
import json

import aiohttp
import msgpack


class Wire:
    def __init__(self, socket, binary):
        self.socket = socket
        self.binary = binary
        self.frames = []
        self.messages = []
        self.request_types = {}
        self.player = self.token = None
        self.seq = {}
        self._ids = itertools.count(1)
        self._replies = {}
        self.reader = asyncio.create_task(self._read())

    @classmethod
    async def open(cls, http, url, binary=True, query="", **options):
        return cls(await http.ws_connect(f"{url}/v1/ws{query}", max_msg_size=0, **options), binary)

    async def _read(self):
        async for frame in self.socket:
            if frame.type is aiohttp.WSMsgType.ERROR:
                break
            binary = frame.type is aiohttp.WSMsgType.BINARY
            message = msgpack.unpackb(frame.data) if binary else json.loads(frame.data)
            self.frames.append(frame.data)
            self.messages.append(message)
            if "view" in message:
                self.seq[message["view"]["id"]] = message["view"]["seq"]
            elif message.get("events"):
                self.seq[message["game"]] = message["events"][-1]["seq"]
            if reply := self._replies.pop(message.get("id"), None):
                reply.set_result(message)
        for reply in self._replies.values():
            if not reply.done():
                reply.set_exception(ConnectionError("the socket closed"))
                reply.exception()  # Or asyncio logs it, during whichever test runs when it is collected.

    async def send(self, type, **fields):
        """Sends a request, and gives the future of its reply."""
        request = {"type": type, "id": next(self._ids), **fields}
        self.request_types[request["id"]] = type
        reply = self._replies[request["id"]] = asyncio.get_running_loop().create_future()
        await (
            self.socket.send_bytes(msgpack.packb(request)) if self.binary else self.socket.send_json(request)
        )
        return reply

    async def ask(self, type, **fields):
        return await asyncio.wait_for(await self.send(type, **fields), 60)

    async def ok(self, type, **fields):
        reply = await self.ask(type, **fields)
        assert reply["type"] == "ok", reply
        return reply

    async def error(self, type, **fields):
        """The code of a request that must fail."""
        reply = await self.ask(type, **fields)
        assert reply["type"] == "error" and reply["message"], reply
        return reply["code"]

    async def hello(self, **fields):
        reply = await self.ok("hello", **fields)
        self.player, self.token = reply["player"], reply["token"]
        return self

    async def new(self, variant="der-kleine-napoleon", deal="12196", **fields):
        return (await self.ok("new", variant=variant, deal=deal, **fields))["view"]

    async def command(self, type, game, **fields):
        return await self.ok(type, game=game, seq=self.seq[game], **fields)

    async def play(self, game, *moves):
        reply = None
        for move in moves:
            reply = await (
                self.command("undo", game) if move == "undo" else self.command("move", game, move=move)
            )
        return reply

    def pushes(self, type):
        return [message for message in self.messages if message["type"] == type]

    def pushed_events(self, game):
        return [event for push in self.pushes("update") if push["game"] == game for event in push["events"]]

    async def close(self):
        await self.socket.close()
        await self.reader
