"""The CPU of a whole game: its deal, every move, its win, and all that the views do about them."""

import asyncio
from collections.abc import Sequence
from functools import partial
from itertools import count, cycle, islice
from secrets import token_urlsafe
from statistics import fmean
from time import perf_counter

from napoleon.rules import VARIANTS, deal
from napoleon.solver import solve

from ..failure import Failure
from ..harness import Harness
from ..loads import Load
from ..results import Result
from ..server import Server, for_each
from ..service import Napoleon, ThinClients
from ..solitaire import Solitaire
from .cpu import compare_servers

_VARIANT, _DEALS, _PLAYERS = "der-kleine-napoleon", 10, 200
_SOLVER_SECONDS = 60

Win = tuple[int, Sequence[str]]
"""A deal's number, and the moves that win it."""


def _wins() -> list[Win]:
    solved = ((number, solve(deal(VARIANTS[_VARIANT], number), _SOLVER_SECONDS)) for number in count(1))
    return list(islice(((number, found.line) for number, found in solved if found.line), _DEALS))


class _WholeGames(Load):
    """In turn after turn, every player wins one game. An operation is one game."""

    settles = True

    def __init__(self, server: Server, players: Sequence[Solitaire], wins: Sequence[Win]) -> None:
        super().__init__(server, players)
        self._games = list(zip(players, cycle(wins)))

    async def _drive(self) -> None:
        while not self.latencies or perf_counter() < self._ends_at:
            await asyncio.gather(*(self._win(player, *win) for player, win in self._games))
        self._drained.set()

    async def _win(self, player: Solitaire, number: int, line: Sequence[str]) -> None:
        began = perf_counter()
        view = (await player.ask("new", variant=_VARIANT, deal=str(number), key=token_urlsafe(12)))["view"]
        for seq, move in enumerate(line, view["seq"]):
            reply = await player.ask("move", game=view["id"], seq=seq, move=move, key=token_urlsafe(12))
        if reply["status"] != "won":
            raise Failure(f"the winning line of deal {number} left the game {reply['status']}")
        self.latencies.append(perf_counter() - began)


async def _set_up(wins: Sequence[Win], server: Server) -> Load:
    assert isinstance(server, Napoleon)
    return _WholeGames(server, await for_each(range(_PLAYERS), server.scripted), wins)


async def whole_game(harness: Harness) -> Result:
    wins = _wins()
    result = await compare_servers(
        harness, "A whole game", partial(_set_up, wins), (*harness.builds, ThinClients)
    )
    result.notes.append(
        f"{_PLAYERS} players at once deal and win {_DEALS} deals of {VARIANTS[_VARIANT].name}, in "
        f"{fmean(len(line) for _, line in wins):.0f} moves on average. CPU counts until the server is idle."
    )
    return result
