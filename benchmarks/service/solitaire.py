"""Players of the real service, who pick among the legal moves at random."""

import asyncio
from collections import deque
from random import Random
from secrets import token_urlsafe
from typing import Any

from msgspec import Struct, msgpack

from napoleon.protocol.limits import MAX_EVENTS
from napoleon.rules import VARIANTS
from napoleon.rules import game as rules

from .failure import Failure
from .server import Player
from .websocket import Socket

# A fixed list, so that every commit gets the same load.
_VARIANTS = (
    "der-kleine-napoleon",
    "der-freie-napoleon",
    "napoleon",
    "free-napoleon",
    "master",
    "the-little-corporal",
    "bonaparte",
    "busy-cards",
    "napoleons-square",
)
_NEARLY_WON = 45


class _Event(Struct, gc=False):
    seq: int
    home: int


class _Message(Struct, gc=False):
    """The fields that a move's answer is read for."""

    type: str
    events: tuple[_Event, ...] = ()
    status: str = ""
    legal: tuple[str, ...] | None = None


_encode, _decode = msgpack.Encoder().encode, msgpack.Decoder(_Message).decode


class Solitaire(Player):
    def __init__(self, socket: Socket, number: int) -> None:
        super().__init__(socket, "")
        self.variant = _VARIANTS[number % len(_VARIANTS)]
        self.undo_share = 0.0
        """How often to take a move back without being blocked."""
        self.keeps_game = False
        """Whether to stay clear of a win, and to play on up to the limit."""
        self.sdk_keys = False
        """Whether its keys also compress as poorly as the SDK's."""
        self.seq = 0
        self.moves = self.undos = 0
        self.spectators = 0
        self._random = Random(number)
        self._legal: tuple[str, ...] = ()
        self._home = self._depth = self._request_id = 0
        self._reply: asyncio.Future[dict[str, Any]] | None = None
        self._dealing: asyncio.Task[None] | None = None

    async def ask(self, kind: str, **fields: object) -> dict[str, Any]:
        self._reply = asyncio.get_running_loop().create_future()
        self._request_id += 1
        self.socket.send(_encode({"type": kind, "id": self._request_id, **fields}))
        return await self._reply

    async def deal(self) -> None:
        """Begins a game. The same player gets the same deals in every run."""
        while True:
            number = str(self._random.randrange(1, 10**12))
            self.take_up((await self.ask("new", variant=self.variant, deal=number, key=self._key()))["view"])
            if self._can_move():
                return
            await self.resign()

    def take_up(self, view: dict[str, Any]) -> None:
        self.game, self.seq, self._legal = view["id"], view["seq"], tuple(view["legal"] or ())
        self._home, self._depth = view["home"], 0

    def _can_move(self) -> bool:
        return bool(self._legal)

    def _choose(self) -> str | None:
        """A move, or None for an undo."""
        legal, random = self._legal, self._random.random
        if self._depth and (
            not legal or random() < self.undo_share or (self.keeps_game and self._home >= _NEARLY_WON)
        ):
            return None
        return legal[int(random() * len(legal))]

    async def resign(self) -> None:
        await self.ask("resign", game=self.game, seq=self.seq, key=self._key())

    def move(self) -> None:
        self._request_id += 1
        self.moves += 1
        request = {
            "type": "move",
            "id": self._request_id,
            "game": self.game,
            "seq": self.seq,
            "key": self._key(),
        }
        if (move := self._choose()) is None:
            request["type"] = "undo"
            self._depth -= 1
            self.undos += 1
        else:
            request["move"] = move
            self._depth += 1
        self.socket.send(_encode(request))

    def hear(self, message: bytes) -> None:
        answer = _decode(message)
        if answer.type != "ok" or self._reply:
            self._hear_other(msgpack.decode(message))
            return
        if answer.events[0].seq != self.seq + 1:
            raise Failure(f"move {self.seq + 1} was answered with {msgpack.decode(message)}")
        last = answer.events[-1]
        self.seq, self._home, self._legal = last.seq, last.home, answer.legal or ()
        won = answer.status == "won"
        if won or (self.seq >= MAX_EVENTS and not self.keeps_game):
            self._dealing = asyncio.create_task(self._next_game(won, len(message)))
        else:
            self.on_answer(self, len(message))

    def _hear_other(self, message: dict[str, Any]) -> None:
        if message["type"] == "watchers":
            self.spectators = message["count"]
        elif message["type"] == "ok" and self._reply:
            reply, self._reply = self._reply, None
            if not reply.cancelled():
                reply.set_result(message)
        elif message["type"] != "reaction":
            raise Failure(f"the service sent {message}")

    async def _next_game(self, won: bool, size: int) -> None:
        if not won:
            await self.resign()
        await self.deal()
        self.on_answer(self, size)

    def _key(self) -> str:
        """As long as the SDK's keys."""
        return token_urlsafe(12) if self.sdk_keys else self._random.randbytes(8).hex()


class Scripted(Solitaire):
    """Knows the rules, and so needs no list from the server. It can work out its moves before they count."""

    _ahead: rules.Game
    _script: deque[str | None]

    def take_up(self, view: dict[str, Any]) -> None:
        super().take_up(view)
        self._ahead, self._script = rules.new_game(VARIANTS[self.variant], int(view["deal"])), deque()

    def plan(self, moves: int) -> None:
        while len(self._script) < moves and not (game := self._ahead).position.won:
            move = self._random.choice(legal) if (legal := game.legal) else None
            self._ahead = rules.evolve(game, rules.Moved(move) if move else rules.Undone())
            self._script.append(move)

    def _can_move(self) -> bool:
        return bool(self._ahead.legal)

    def _choose(self) -> str | None:
        if not self._script:
            self.plan(1)
        return self._script.popleft()
