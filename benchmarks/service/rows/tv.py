"""What TV and reactions add to the CPU of a delivery."""

import asyncio
from collections.abc import Sequence
from functools import partial
from itertools import cycle
from time import perf_counter

from msgspec import msgpack

from napoleon.protocol.limits import REACTIONS_PER_SECOND
from napoleon.protocol.reactions import REACTIONS

from ..failure import Failure
from ..harness import Harness
from ..loads import Broadcast, Load
from ..results import CPU, Result
from ..server import Server, for_each
from ..service import Napoleon
from ..solitaire import Solitaire
from ..websocket import Socket
from .cpu import run_once

_VIEWERS = 1000
_PLAIN, _TV, _REACTING = "Spectators", "TV viewers", "TV viewers, all reacting"
_UPDATE, _OK, _REACTION = (msgpack.encode("type") + msgpack.encode(t) for t in ("update", "ok", "reaction"))


class _Reacted(Napoleon):
    accepted = pushed = 0

    def is_delivery(self, message: bytes) -> bool:
        if _UPDATE in message:
            return True
        if _OK in message:
            self.accepted += 1
        elif _REACTION in message:
            self.pushed += 1
        else:
            return super().is_delivery(message)
        return False


class _Reacting(Broadcast):
    """Each viewer reacts at the rate that it may keep up, and all together use every kind of reaction."""

    server: _Reacted

    def __init__(self, server: Server, player: Solitaire, viewers: Sequence[Socket]) -> None:
        super().__init__(server, player, viewers)
        requests = ({"type": "react", "id": 3, "game": player.game, "reaction": name} for name in REACTIONS)
        self._turns = cycle(zip(viewers, cycle(map(msgpack.encode, requests))))
        self._rate = len(viewers) * REACTIONS_PER_SECOND

    async def _drive(self) -> None:
        await super()._drive()
        began, sent = perf_counter(), 0
        while (now := perf_counter()) < self._ends_at:
            while sent < (now - began) * self._rate:
                viewer, request = next(self._turns)
                viewer.send(request)
                sent += 1
            await asyncio.sleep(0.001)

    async def measure(self, seconds: float) -> dict[str, float]:
        figures = await super().measure(seconds)
        if not (self.server.accepted and self.server.pushed):
            raise Failure("no reaction was delivered")
        return figures


async def _viewer(server: Server, game: str) -> Socket:
    socket = await server.connect("/v1/ws")
    for request in ({"type": "tv.watch", "id": 1}, {"type": "watch", "id": 2, "game": game}):
        socket.send(msgpack.encode(request))
        reply = msgpack.decode(await socket.receive())
        if reply["type"] != "ok" or reply.get("game", game) != game:
            raise Failure(f"{request} was answered with {reply}")
    return socket


async def _audience(subject: str, server: Server) -> Load:
    if subject == _PLAIN:
        return Broadcast(server, *await server.audience(_VIEWERS))
    assert isinstance(server, Napoleon)
    player = await server.player(0)
    player.keeps_game = True
    await player.play(1)
    viewers = await for_each([player.game] * _VIEWERS, partial(_viewer, server))
    while player.spectators != _VIEWERS:  # noqa: ASYNC110
        await asyncio.sleep(0.05)
    return (_Reacting if subject == _REACTING else Broadcast)(server, player, viewers)


async def tv(harness: Harness) -> Result:
    result = Result("A delivery, 1,000 TV viewers")
    kinds = {_PLAIN: Napoleon, _TV: Napoleon, _REACTING: _Reacted}
    for _ in range(harness.runs):
        await run_once(
            harness, {name: (kind, partial(_audience, name)) for name, kind in kinds.items()}, result
        )
    for subject in (_TV, _REACTING):
        result.compare(f"{subject}: CPU against spectators", result.ratios(CPU, subject, _PLAIN))
    return result
