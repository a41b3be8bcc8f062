"""Making puzzles: from won games and the solver's lines in idle time, and at once for one who has none."""

from napoleon.eventlog.projection import Projection
from napoleon.eventlog.repository import Repository
from napoleon.features.compete.dailies.dailies import Dailies
from napoleon.features.identity.players.model import Player
from napoleon.features.identity.players.players import Players
from napoleon.features.play.games.games import Games
from napoleon.features.play.games.model import GAME, GameState
from napoleon.rules import Variant
from napoleon.runtime.errors import Refusal
from napoleon.runtime.ids import derived_id
from napoleon.runtime.workers import Asker, Priority, solver_busy
from napoleon.server.core import Core
from napoleon.solver import puzzles as finder
from napoleon.solver.puzzles import PUZZLE_VARIANTS
from napoleon.store.views.index import Index
from napoleon.store.views.views import Views

from .model import Command, Event, Made, Puzzle, Source, first_rating
from .pool import by_rating

MAX_PUZZLES = 3000
"""Of each variant. The puzzles of the day come on top."""
MAX_FOR_THE_ASKING = 1000
"""A variant with this many gets no more from the solver's lines, which leaves room for real games."""
_LATEST_WINS = 200
_LONGEST_WIN = 600
_SEARCH_SECONDS = 10
_TIMEOUT, _IDLE_TIMEOUT = 30, 600
_IDLE = Asker("puzzles", priority=Priority.BACKGROUND)


def may_be_credited(player: Player, game_id: str) -> bool:
    """Whether a puzzle may come from one of a player's games, and go on linking to it."""
    return player.listed and not player.deleted and player.counts(game_id)


def _is_material(before: GameState | None, after: GameState) -> bool:
    """A practice or shared game is left out, since it holds moves of others, who may be unlisted."""
    dealt = after.dealt
    return (
        after.game.outcome == "won"
        and after.variant in PUZZLE_VARIANTS
        and not (dealt.private or dealt.practice or after.seating)
    )


def _wins(views: Views) -> Index:
    """Each game's id, and after it a daily's day. The score is when its deal may be public."""
    return Index(views, "puzzle-material", "wins")


async def _list_win(views: Views, state: GameState) -> None:
    if _is_material(None, state):
        day = f"{state.dealt.variant}:{state.date}" if state.date else ""
        await _wins(views).add({f"{state.id} {day}": state.dealt.closes_at or state.at})
        await _wins(views).keep_highest(10 * _LATEST_WINS)


def _id_for(variant: Variant, number: int) -> str:
    """A deal gives one puzzle, or the many winners of a daily would give many that are nearly the same."""
    return derived_id("puzzle", variant.id, str(number))


class Maker:
    def __init__(
        self,
        core: Core,
        players: Players,
        games: Games,
        dailies: Dailies,
        puzzles: Repository[Puzzle, Event, Command],
        pool: Views,
    ) -> None:
        self._material = core.add_projection(
            Projection(name="puzzle-material", version=1, source=GAME, cares=_is_material, project=_list_win)
        )
        self._core = core
        self._players = players
        self._games = games
        self._days = dailies.repository
        self._puzzles = puzzles
        self._pool = pool
        self._looked_at: set[str] = set()
        self._least_seen = 0
        """The fewest puzzles that a variant had when they were last counted. None is ever removed."""

    def daily_id(self) -> str:
        return derived_id("puzzle of the day", str(self._core.calendar.today()))

    async def daily(self, priority: Priority = Priority.PLAYING) -> Puzzle:
        """It is new on its day, so nobody has had it. If nodes make it at once, the first is stored."""
        puzzle_id, day = self.daily_id(), self._core.calendar.today()
        if puzzle := await self._puzzles.find(puzzle_id):
            return puzzle
        variant = PUZZLE_VARIANTS[day.toordinal() % len(PUZZLE_VARIANTS)]
        number, found = await self._search(variant, Asker(puzzle_id, priority=priority), share=True)
        return await self._store(puzzle_id, variant, number, found)

    async def for_the_asking(self, variant: Variant | None, asker: Asker) -> Puzzle:
        """For a player who has had all that there are."""
        sizes = {each: await self.size(each) for each in ([variant] if variant else PUZZLE_VARIANTS)}
        scarcest = min(sizes, key=sizes.__getitem__)
        if sizes[scarcest] >= MAX_FOR_THE_ASKING:
            raise Refusal(
                "limit", "you have had every such puzzle here; new ones come from games that are won"
            )
        return await self._from_solver(scarcest, asker)

    async def make_one(self) -> None:
        """One step of idle work: today's puzzle, and one from a won game or else from the solver's line."""
        if self._core.workers.queued:
            return
        await self.daily(Priority.BACKGROUND)
        if state := await self._next_win():
            await self._from_game(state)
            return
        if self._least_seen < self._core.settings.puzzles:
            sizes = {variant: await self.size(variant) for variant in PUZZLE_VARIANTS}
            scarcest = min(sizes, key=sizes.__getitem__)
            self._least_seen = sizes[scarcest]
            if self._least_seen < self._core.settings.puzzles:
                await self._from_solver(scarcest, _IDLE)

    async def size(self, variant: Variant) -> int:
        return await by_rating(self._pool, variant.id).size()

    async def _next_win(self) -> GameState | None:
        """The newest won game that this node has not looked at, and that may give a puzzle."""
        wins = await _wins(self._material).highest(0, _LATEST_WINS, most=self._core.clock())
        self._looked_at &= set(wins)
        # Asking whether a daily's deal is public would close its day, which only a visitor may do.
        days = await self._days.find_all({win.split(" ")[1] for win in wins if win not in self._looked_at})
        still_open = {f"{day.variant}:{day.date}" for day in days if not day.closed}
        for win in wins:
            game_id, day = win.split(" ")
            if win not in self._looked_at and day not in still_open:
                self._looked_at.add(win)
                for state in await self._games.find_all([game_id], within_reach=True):
                    if await self._may_use(state):
                        return state
        return None

    async def _may_use(self, state: GameState) -> bool:
        return (
            len(state.game.line) <= _LONGEST_WIN
            and not await self._puzzles.find(_id_for(state.variant, state.game.deal))
            and await self.size(state.variant) < MAX_PUZZLES
            and may_be_credited(await self._players.shown(state.dealt.player), state.id)
            and (await self._games.fair_play.visibility(state, None)).deal
        )

    async def _from_game(self, state: GameState) -> None:
        line, variant, number = state.game.line, state.variant, state.game.deal
        search = state.opening, [made.move for made in line]
        if found := await self._core.workers.run(_IDLE, finder.best_puzzle, *search, timeout=_IDLE_TIMEOUT):
            seq = line[len(found.lead_in) - 1].seq if found.lead_in else 1
            source = Source(state.id, seq, state.dealt.player)
            await self._store(_id_for(variant, number), variant, number, found, source)

    async def _from_solver(self, variant: Variant, asker: Asker) -> Puzzle:
        number, found = await self._search(variant, asker)
        return await self._store(_id_for(variant, number), variant, number, found)

    async def _search(self, variant: Variant, asker: Asker, share: bool = False) -> tuple[int, finder.Puzzle]:
        timeout = _IDLE_TIMEOUT if asker.priority == Priority.BACKGROUND else _TIMEOUT
        search = variant, _SEARCH_SECONDS
        found = await self._core.workers.run(asker, finder.find_puzzle, *search, timeout=timeout, share=share)
        if found is None:
            raise solver_busy()
        return found

    async def _store(
        self,
        puzzle_id: str,
        variant: Variant,
        number: int,
        found: finder.Puzzle,
        source: Source | None = None,
    ) -> Puzzle:
        made = Made(variant.id, str(number), *found, first_rating(found.wins, found.traps), source)
        return (await self._puzzles.execute(puzzle_id, made)).state
