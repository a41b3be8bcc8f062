"""Beginning a game, and racing ghosts."""

from collections.abc import Iterable

from napoleon.protocol.dailies import Daily
from napoleon.protocol.games import Deal, New, Origin, View
from napoleon.protocol.ghosts import Challenge, Challenges, Progress
from napoleon.protocol.lessons import Lesson, Lessons
from napoleon.protocol.limits import MAX_PRACTICE_MOVES
from napoleon.protocol.tables import TableJoin

from ..connection import AUTO_ID
from ..errors import BadRequest, LimitReached
from ..game import Game, new_key, open_game
from ..inputs import deal_number, variant_id
from ..replay import Replay
from ..shared_table import read_table_link
from .base import ClientBase


class PlayingCalls(ClientBase):
    async def new(self, variant: str, deal: int | str | None = None, *, winnable: bool = False) -> Game:
        """Starts a casual game: this deal, any deal, or one that is proven winnable."""
        request = New(AUTO_ID, variant_id(variant), deal_number(deal), winnable or None, key=new_key())
        return await open_game(self._following, request)

    async def deal(self, variant: str, number: int | str | None = None) -> Deal:
        """The cards of this deal, or of one that is proven winnable, to play without the server."""
        return await self._get(Deal, "deals", variant_id(variant), *filter(None, [deal_number(number)]))

    async def store_offline(
        self, variant: str, deal: int | str, moves: Iterable[str], *, key: str | None = None
    ) -> Game:
        """Stores a game that was played without the server. With the same `key`, it is stored only once."""
        request = New(AUTO_ID, variant_id(variant), deal_number(deal), key=key or new_key())
        request.moves, request.offline = tuple(moves), True
        return await open_game(self._following, request)

    async def practise(self, replay: Replay, seq: int | None = None) -> Game:
        """Starts a practice game from a replay's board after event `seq`, or from its last."""
        seq = len(replay.events) if seq is None else seq
        if not 0 < seq <= len(replay.events):
            raise BadRequest(f"that game's events run from 1 to {len(replay.events)}")
        request = New(AUTO_ID, replay.variant.id, key=new_key())
        if replay.game:
            request.origin = Origin(replay.game, seq)
        elif len(moves := replay.line(seq)) > MAX_PRACTICE_MOVES:
            raise LimitReached(f"a practice game begins at most {MAX_PRACTICE_MOVES:,} moves from its deal")
        else:
            request.deal, request.moves = replay.deal, moves
        return await open_game(self._following, request)

    async def daily(self, variant: str, date: str | None = None) -> Game:
        """Begins or resumes your one attempt at today's deal. An earlier `date` only resumes."""
        return await open_game(self._following, Daily(AUTO_ID, variant_id(variant), date))

    async def join_table(self, link: str) -> Game:
        """Takes a seat at a shared game, with the link that its owner has sent."""
        return await open_game(self._following, TableJoin(AUTO_ID, *read_table_link(link)))

    async def race_ghost(self, game_id: str) -> Game:
        """Starts a game on the deal of an ended one, to race its recorded progress."""
        variant = (await self._get(View, "games", game_id)).variant
        return await open_game(self._following, New(AUTO_ID, variant, ghost=game_id, key=new_key()))

    async def progress(self, game_id: str) -> tuple[tuple[int, ...], ...]:
        """`(ms, home, moves)` after each event of any game, veiled or not."""
        return (await self._get(Progress, "games", game_id, "progress")).progress

    async def challenge(self, game_id: str, ghost: str | None = None) -> Challenge:
        """How a game stands against its ghost, or against another attempt at the same daily."""
        return await self._get(Challenge, "games", game_id, "challenge", ghost=ghost)

    async def challengers(
        self, game_id: str | None = None, *, limit: int = 50, offset: int = 0
    ) -> tuple[Challenge, ...]:
        """Who has raced a game, newest first; by default, the others who have raced any of yours."""
        owner = ("players", self._own_id("games")) if game_id is None else ("games", game_id)
        return (await self._get(Challenges, *owner, "challengers", limit=limit, offset=offset)).challenges

    async def lessons(self) -> tuple[Lesson, ...]:
        """The course for a first visit, in order."""
        return (await self._get(Lessons, "lessons")).lessons
