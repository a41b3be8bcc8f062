"""Giving puzzles to players, and rating their answers."""

from collections.abc import AsyncIterator

from napoleon.eventlog.policy import Policy
from napoleon.eventlog.projection import Projection
from napoleon.features.compete.dailies.dailies import Dailies
from napoleon.features.identity.players.model import PLAYER, Player
from napoleon.features.identity.players.players import Players
from napoleon.features.identity.profiles.topic import GamesChanged
from napoleon.features.play.games.games import Games
from napoleon.protocol.limits import MAX_PAGE
from napoleon.protocol.matches import Rating
from napoleon.protocol.puzzles import KEPT_PUZZLES, Line
from napoleon.server.core import Core

from . import pool
from .maker import Maker
from .model import PUZZLE, Puzzle, Rate, judge
from .tries import TRY, Answer, Answered, Given, Try, try_id


def _moves_puzzle(before: Try | None, after: Try) -> bool:
    return after.rated is not None and after.rated.moves_puzzle


class Puzzles:
    def __init__(self, core: Core, players: Players, games: Games, dailies: Dailies) -> None:
        self.repository = core.registry.add(PUZZLE)
        self._tries = core.registry.add(TRY)
        self._pool = core.add_projection(
            Projection(name="puzzles", version=1, source=PUZZLE, project=pool.project_puzzle)
        )
        self._views = core.add_projection(
            Projection(name="tries", version=1, source=TRY, project=pool.project_try)
        )
        self._ledger = pool.ledger(self._views)
        self._rating_puzzles = core.delivery.add(
            Policy(name="rate-puzzle", source=TRY, cares=_moves_puzzle, act=self._rate_puzzle)
        )
        self._signals = core.signals
        self.maker = Maker(core, players, games, dailies, self.repository, self._pool)

    async def rating(self, player_id: str) -> Rating:
        skill = await self._ledger.skill(player_id)
        return Rating(skill.value, skill.provisional, skill.games)

    async def rating_if_any(self, player: Player) -> Rating | None:
        rating = await self.rating(player.id)
        return rating if rating.games else None

    async def next(self, player_id: str, variant: str | None) -> Puzzle | None:
        """The oldest that awaits the player's answer, or else a new one. None if they have had all."""
        for puzzle in await self._unanswered(player_id, kept=False):
            if variant in (None, puzzle.made.variant):
                return puzzle
        async for puzzle in self._new_to(player_id, variant):
            if await self.give(Given(player_id, puzzle.id)):
                return puzzle
        return None

    async def keep(self, player_id: str) -> list[Puzzle]:
        """Only puzzles that the player has not seen, or this would be a way out of a hard one."""
        kept = {puzzle.id: puzzle for puzzle in await self._unanswered(player_id, kept=True)}
        new = self._new_to(player_id, None)
        while len(kept) < KEPT_PUZZLES and (puzzle := await anext(new, None)):
            if puzzle.id != self.maker.daily_id() and await self.give(Given(player_id, puzzle.id, kept=True)):
                kept[puzzle.id] = puzzle
        return list(kept.values())[:KEPT_PUZZLES]

    async def give(self, given: Given) -> bool:
        """False if the player has had the puzzle otherwise, which the views may not show yet."""
        state, _ = await self._tries.execute(try_id(given.player, given.puzzle), given)
        return state.given.kept == given.kept and not state.answered

    async def answer(
        self, player: Player, puzzle: Puzzle, moves: Line, key: str | None
    ) -> tuple[Answered, bool]:
        """The answer, and whether it is the rated one. A retry gives what the first try gave."""
        verdict, own = judge(puzzle, moves), await self._ledger.skill(player.id)
        answered = Answered(moves, verdict, own, puzzle.skill, player.ranked and not player.bot, key)
        command = Answer(Given(player.id, puzzle.id), answered)
        state, steps = await self._tries.execute(try_id(player.id, puzzle.id), command)
        await self._rating_puzzles.caught_up()
        if not steps:
            await pool.project_try(self._views, state)  # The node that stored it may have died since.
        if (first := state.rated) and (steps or (key and first.key == key)):
            await self._signals.send(PLAYER.stream(player.id), GamesChanged())
            return first, True
        return answered, False

    async def of_player(self, player_id: str) -> list[dict[str, object]]:
        """For a player's export: their first answers, the newest first."""
        had, offset = pool.had(self._views, player_id), 0
        answers: list[dict[str, object]] = []
        while puzzle_ids := await had.highest(offset, MAX_PAGE):
            offset += MAX_PAGE
            for state in await self._tries.find_all(try_id(player_id, each) for each in puzzle_ids):
                if first := state.answered:
                    facts = {"puzzle": state.given.puzzle, "at": state.at, "moves": first.moves}
                    change = first.own_change().value if state.rated else None
                    answers.append({**facts, "solved": first.solved, "change": change})
        return answers

    async def _unanswered(self, player_id: str, *, kept: bool) -> list[Puzzle]:
        _, rows = await pool.unanswered(self._views, player_id, kept=kept).page(0, MAX_PAGE)
        states = await self._tries.find_all(try_id(player_id, row.member) for row in rows)
        return await self.repository.find_all(state.given.puzzle for state in states if not state.answered)

    async def _new_to(self, player_id: str, variant: str | None) -> AsyncIterator[Puzzle]:
        value = (await self._ledger.skill(player_id)).value
        ranking, had = pool.by_rating(self._pool, variant), pool.had(self._views, player_id)
        async for puzzle_id in pool.nearest_new(ranking, had, player_id, value):
            if puzzle := await self.repository.find_readable(puzzle_id):
                yield puzzle

    async def _rate_puzzle(self, state: Try) -> None:
        if (first := state.rated) and first.moves_puzzle:
            await self.repository.execute(
                state.given.puzzle, Rate(state.given.player, first.own, first.solved)
            )
