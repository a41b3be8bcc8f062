"""The requests and routes of puzzles. Only the replies to `puzzle.answer` and `puzzle.keep` hold a line."""

from aiohttp import web

from napoleon.features.compete.dailies.dailies import Dailies
from napoleon.features.identity.players.players import Players
from napoleon.features.play.games.games import Games
from napoleon.features.play.games.parsing import variant_named
from napoleon.features.play.games.views import open_piles
from napoleon.protocol import puzzles as wire
from napoleon.protocol.games import Origin
from napoleon.protocol.lessons import LessonBoard
from napoleon.runtime.errors import Refusal
from napoleon.server.calls import Call
from napoleon.server.core import Core
from napoleon.solver.puzzles import PUZZLE_VARIANTS

from .maker import may_be_credited
from .model import Puzzle
from .puzzles import Puzzles
from .tries import Given

_IDLE_STEP_SECONDS = 5
_TRY_BYTES = 500


def install_puzzles(core: Core, players: Players, games: Games, dailies: Dailies) -> Puzzles:
    puzzles = Puzzles(core, players, games, dailies)
    if core.settings.prepare_dailies:
        core.every(_IDLE_STEP_SECONDS, puzzles.maker.make_one)
    _requests(core, players, puzzles)

    @core.api.route("/v1/puzzles/daily")
    async def daily(request: web.Request) -> wire.OnePuzzle:
        return wire.OnePuzzle(_posed(await puzzles.maker.daily()))

    @core.api.route("/v1/puzzles/{id}")
    async def one(request: web.Request) -> wire.OnePuzzle:
        return wire.OnePuzzle(_posed(await puzzles.repository.get(request.match_info["id"])))

    return puzzles


def _posed(puzzle: Puzzle) -> wire.Puzzle:
    """It names neither the deal nor the game, since a replay or the coach would then give the answer."""
    position, made = puzzle.position, puzzle.made
    board = LessonBoard(open_piles(position), tuple(position.locked), position.direction)
    return wire.Puzzle(puzzle.id, made.variant, board, len(made.wins[0]), puzzle.skill.value)


def _kept(puzzle: Puzzle) -> wire.KeptPuzzle:
    made = puzzle.made
    return wire.KeptPuzzle(_posed(puzzle), made.wins, made.traps, made.deal, made.lead_in)


def _requests(core: Core, players: Players, puzzles: Puzzles) -> None:
    @core.api.request(wire.PuzzleNext, stores=_TRY_BYTES)
    async def next_puzzle(call: Call, request: wire.PuzzleNext) -> wire.PuzzleReply:
        player = await players.calling(call)
        variant = None if request.variant is None else variant_named(request.variant)
        if variant and variant not in PUZZLE_VARIANTS:
            others = ", ".join(each.id for each in PUZZLE_VARIANTS)
            raise Refusal("bad_request", f"{variant.name} has no puzzles; choose from {others}")
        puzzle = await puzzles.next(player.id, variant.id if variant else None)
        if puzzle is None:
            call.detach()
            made = await puzzles.maker.for_the_asking(variant, call.caller.asker())
            await puzzles.give(Given(player.id, made.id))
            # Another of the player's requests may have been given one meanwhile.
            puzzle = await puzzles.next(player.id, variant.id if variant else None) or made
        return wire.PuzzleReply(_posed(puzzle))

    @core.api.request(wire.PuzzleKeep, stores=wire.KEPT_PUZZLES * _TRY_BYTES)
    async def keep(call: Call, request: wire.PuzzleKeep) -> wire.KeptReply:
        player = await players.calling(call)
        return wire.KeptReply(tuple(map(_kept, await puzzles.keep(player.id))))

    @core.api.request(wire.PuzzleAnswer, stores=2 * _TRY_BYTES)
    async def answer(call: Call, request: wire.PuzzleAnswer) -> wire.AnswerReply:
        player, puzzle = await players.calling(call), await puzzles.repository.get(request.puzzle)
        answered, rated = await puzzles.answer(player, puzzle, request.moves, request.key)
        made, solved, trapped = puzzle.made, answered.solved, answered.verdict == "trapped"
        return wire.AnswerReply(
            solved=solved,
            trapped=trapped,
            solution=answered.moves if solved else made.wins[0],
            trap=answered.moves if trapped else next(iter(made.traps), None),
            rating=await puzzles.rating(player.id),
            change=answered.own_change().value if rated else None,
            deal=made.deal,
            lead_in=made.lead_in,
            source=await link_back(puzzle),
        )

    async def link_back(puzzle: Puzzle) -> Origin | None:
        if (source := puzzle.made.source) and may_be_credited(
            await players.shown(source.player), source.game
        ):
            return Origin(source.game, source.seq)
        return None
