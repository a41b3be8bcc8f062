"""The load client for boardgame.js, which speaks Socket.IO."""

import secrets

from msgspec.json import encode

from benchmarks.service.failure import Failure
from benchmarks.service.server import Player, Server
from benchmarks.service.websocket import TEXT, Socket

from .cards import CardsPlayer
from .runtime import FOLDER, node

_OPEN, _CONNECT, _EVENT = b"0{", b"40/cards,", b"42/cards,"
_HEARTBEAT = b"2", b"3"
_SYNC, _UPDATE, _MATCH_DATA = (_EVENT + b'["%b"' % name for name in (b"sync", b"update", b"matchData"))


def _expect(start: bytes, message: bytes) -> None:
    if not message.startswith(start):
        raise Failure(f"boardgame.io sent {message[:200]!r}")


class _Player(CardsPlayer):
    def move(self) -> None:
        action = {"type": "MAKE_MOVE", "payload": {"type": "move", "args": self.choose(), "playerID": "0"}}
        self.socket.send(_EVENT + encode(["update", action, self.seq, self.game, "0"]), TEXT)

    def hear(self, message: bytes) -> None:
        self.seq += 1
        # A refused move is answered too, with the state as it was.
        if not message.startswith(_UPDATE) or b'"_stateID":%d' % self.seq not in message:
            raise Failure(f"boardgame.io did not make the move: {message[:200]!r}")
        self.on_answer(self, len(message))


class BoardgameIo(Server):
    name = "boardgame.io"

    def command(self) -> list[str]:
        return [node(), str(FOLDER / "boardgame.js")]

    async def player(self, number: int) -> Player:
        match = secrets.token_hex(8)
        socket = await self._sync(match, "0")
        _expect(_MATCH_DATA, await socket.receive())
        return _Player(socket, match, number)

    async def spectator(self, game: str) -> Socket:
        return await self._sync(game, None)

    def is_delivery(self, message: bytes) -> bool:
        _expect(_UPDATE, message)
        return True

    async def _sync(self, match: str, player: str | None) -> Socket:
        socket = await self.connect("/socket.io/?EIO=4&transport=websocket")
        socket.heartbeat = _HEARTBEAT
        _expect(_OPEN, await socket.receive())
        socket.send(_CONNECT, TEXT)
        _expect(_CONNECT, await socket.receive())
        socket.send(_EVENT + encode(["sync", match, player, None, 1]), TEXT)
        _expect(_SYNC, await socket.receive())
        return socket
