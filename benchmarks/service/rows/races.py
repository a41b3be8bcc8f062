"""What a move costs in a large race, where everyone follows the table."""

import asyncio
from contextlib import AsyncExitStack

from msgspec import msgpack

from napoleon.protocol.limits import DEFAULT_CAPACITY, MAX_CAPACITY

from ..harness import Harness
from ..loads import Paced
from ..results import CPU, TOTAL_CPU, Result
from ..server import for_each, say
from ..service import Napoleon
from ..solitaire import Solitaire
from ..websocket import Socket

_SECONDS_A_MOVE = 2
_ROUND_SECONDS = 6
"""Long enough to hold the work that a race does every second, and every third."""
_PUSH = b"\x82" + msgpack.encode("type") + msgpack.encode("race")
_PUSHES = "Tables a second, for each player"


class Racer(Solitaire):
    def __init__(self, socket: Socket, number: int) -> None:
        super().__init__(socket, number)
        self.keeps_game = True
        self.tables = 0
        self._table = b""

    def hear(self, message: bytes) -> None:
        if message.startswith(_PUSH):
            self.tables += 1
            self._table = message
        else:
            super().hear(message)

    async def enter(self, race: str) -> None:
        await self.ask("race.join", race=race)

    async def take_seat(self, player_id: str) -> None:
        while not self._table or (race := msgpack.decode(self._table)["race"])["status"] != "running":  # noqa: ASYNC110
            await asyncio.sleep(0.2)
        (game,) = (entrant["game"] for entrant in race["entrants"] if entrant["player"]["id"] == player_id)
        self.take_up((await self.ask("watch", game=game))["view"])


async def _racers(server: Napoleon, size: int) -> list[Racer]:
    """As many races of this size as make up the largest one, all under way."""

    async def guest(number: int) -> tuple[Racer, str]:
        racer = Racer(await server.connect("/v1/ws?compact=true"), number)
        return racer, (await racer.ask("hello"))["player"]["id"]

    guests = await for_each(range(MAX_CAPACITY // size * size), guest)
    racers = [racer for racer, _ in guests]
    for first in range(0, len(racers), size):
        host, *rivals = racers[first : first + size]
        terms = {"variant": "der-kleine-napoleon", "deal": "12196", "capacity": size, "seconds": 86_400}
        race = (await host.ask("race.new", **terms))["race"]["id"]
        await asyncio.gather(*(rival.enter(race) for rival in rivals))
        await host.ask("race.start", race=race)
    await for_each(guests, lambda guest: guest[0].take_seat(guest[1]))
    return racers


async def race(harness: Harness) -> Result:
    result = Result("A move in a race of 500")
    usual, large = f"Races of {DEFAULT_CAPACITY}", f"A race of {MAX_CAPACITY}"
    async with AsyncExitStack() as running:
        loads = {}
        for name, size in ((usual, DEFAULT_CAPACITY), (large, MAX_CAPACITY)):
            server = await running.enter_async_context(harness.server(Napoleon))
            racers = await _racers(server, size)
            loads[name] = Paced(server, racers, len(racers) // _SECONDS_A_MOVE), racers
        say("  measuring")
        for name in harness.rotate(list(loads)):
            load, racers = loads[name]
            await load.run(1)  # The round then begins with a push due, as it ends.
            before = sum(racer.tables for racer in racers)
            figures = await load.measure(_ROUND_SECONDS)
            tables = sum(racer.tables for racer in racers) - before
            result.add(name, figures | {_PUSHES: tables / len(racers) / _ROUND_SECONDS})
    result.compare(f"CPU against a race of {DEFAULT_CAPACITY}", result.ratios(CPU, large, usual))
    result.compare(
        f"CPU with Redis's against a race of {DEFAULT_CAPACITY}", result.ratios(TOTAL_CPU, large, usual)
    )
    return result
