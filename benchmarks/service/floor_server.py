"""The floor: an aiohttp echo and broadcast that decodes, checks and stores nothing."""

import socket

import uvloop
from aiohttp import web

spectators: set[web.WebSocketResponse] = set()


async def play(request: web.Request) -> web.WebSocketResponse:
    player = web.WebSocketResponse(compress=False)
    await player.prepare(request)
    async for message in player:
        await player.send_bytes(message.data)
        if spectators:
            for spectator in list(spectators):
                await spectator.send_bytes(message.data)
    return player


async def watch(request: web.Request) -> web.WebSocketResponse:
    spectator = web.WebSocketResponse(compress=False)
    await spectator.prepare(request)
    spectators.add(spectator)
    try:
        async for _ in spectator:
            pass
    finally:
        spectators.discard(spectator)
    return spectator


if __name__ == "__main__":
    app = web.Application()
    app.add_routes([web.get("/play", play), web.get("/watch", watch)])
    listener = socket.create_server(("127.0.0.1", 0), backlog=2048)
    print(f"serving at http://127.0.0.1:{listener.getsockname()[1]}", flush=True)
    web.run_app(app, sock=listener, backlog=2048, access_log=None, print=None, loop=uvloop.new_event_loop())
