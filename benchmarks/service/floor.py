"""The load client for the floor."""

import sys

from msgspec.msgpack import encode

from .failure import Failure
from .server import Player, Server
from .websocket import Socket

# It comes back as it went, so it is shaped like what the service sends a spectator.
_EVENT = {"seq": 9, "at": 1 << 40, "kind": "moved", "home": 9, "moves": 8, "move": "t1-t2", "cards": ["TH"]}
_PAYLOAD = encode(
    {"type": "update", "game": "g" * 16, "events": [_EVENT], "status": "playing", "legal": None}
)


class _Player(Player):
    def move(self) -> None:
        self.socket.send(_PAYLOAD)

    def hear(self, message: bytes) -> None:
        if message != _PAYLOAD:
            raise Failure(f"the echo was {message[:200]!r}")
        self.on_answer(self, len(message))


class Floor(Server):
    name = "aiohttp floor"

    def command(self) -> list[str]:
        return [sys.executable, "-m", f"{__package__}.floor_server"]

    async def player(self, number: int) -> Player:
        return _Player(await self.connect("/play"), "")

    async def spectator(self, game: str) -> Socket:
        return await self.connect("/watch")

    def is_delivery(self, message: bytes) -> bool:
        return message == _PAYLOAD
