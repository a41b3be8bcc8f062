"""Games that begin from another: practice from one of its boards, and a ghost game on its deal."""

from collections.abc import Sequence

from msgspec.structs import replace

from napoleon.features.identity.players.model import Player
from napoleon.protocol.games import New
from napoleon.protocol.limits import MAX_PRACTICE_MOVES
from napoleon.rules import IllegalMove, NotationError, Position, Variant, play
from napoleon.rules.game import Moved
from napoleon.runtime.errors import Refusal

from .backlog import state_after
from .games import Games
from .model import CASUAL, Begun, Dealt, GameState, deal_for
from .parsing import deal_number, variant_named


def is_derived(request: New) -> bool:
    return request.origin is not None or request.ghost is not None or request.moves is not None


async def derive(games: Games, request: New, player: Player, address: str) -> Dealt | Begun:
    """The command that begins the game asked for with `origin`, `moves` or `ghost`."""
    variant, number, origin = variant_named(request.variant), deal_number(request.deal), request.origin
    if request.winnable:
        raise Refusal("bad_request", "`winnable` does not go with `origin`, `moves` or `ghost`")
    if request.ghost is not None:
        if origin or request.moves is not None:
            raise Refusal("bad_request", "a ghost game begins at the deal; leave out `origin` and `moves`")
        ghost = await source_game(games, request.ghost, variant, number)
        if not ghost.game.outcome:
            raise Refusal("forbidden", "a game can be a ghost once it has ended")
        if ghost.dealt.practice:
            raise Refusal("forbidden", "a practice game did not begin at the deal, so it cannot be a ghost")
        if ghost.dealt.offline:
            raise Refusal("forbidden", "a game that was played offline has no times, so it cannot be a ghost")
        return replace(deal_for(player.id, player.bot, variant, ghost.game.deal, CASUAL), ghost=ghost.id)
    moves = list(request.moves or ())
    if origin:
        source = await source_game(games, origin.game, variant, number)
        number, moves = source.game.deal, await line_to(games, source, origin.seq, address) + moves
    if number is None:
        raise Refusal("bad_request", "`moves` needs a `deal` or an `origin`")
    dealt = deal_for(player.id, player.bot, variant, number, CASUAL)
    dealt = replace(dealt, practice=True, origin=(origin.game, origin.seq) if origin else None)
    _require_playable(variant, dealt, moves)
    return Begun(dealt, tuple(map(Moved, moves)))


async def line_to(games: Games, source: GameState, seq: int, address: str) -> list[str]:
    """The moves that stood after event `seq`."""
    async with games.backlogs.lock.held_for(address):
        then = await state_after(games.repository.stream(source.id), seq)
    if then is None:
        raise Refusal("bad_request", f"that game's events run from 1 to {source.game.seq}")
    return [made.move for made in then.game.line]


async def source_game(games: Games, game_id: str, variant: Variant, number: int | None) -> GameState:
    source = await games.get(game_id)
    await games.fair_play.require_closed(source)
    if source.variant.id != variant.id:
        raise Refusal("bad_request", f"that is a game of {source.variant.name}, not of {variant.name}")
    if number not in (None, source.game.deal):
        raise Refusal("bad_request", "that game is on another deal; leave out `deal`")
    return source


def _require_playable(variant: Variant, dealt: Dealt, moves: Sequence[str]) -> None:
    if len(moves) > MAX_PRACTICE_MOVES:
        raise Refusal("limit", f"a practice game begins at most {MAX_PRACTICE_MOVES:,} moves from its deal")
    position = Position.of(variant, dealt.piles)
    for count, move in enumerate(moves, 1):
        try:
            position = play(position, move)
        except IllegalMove as error:
            raise Refusal("illegal_move", f"move {count} is not allowed: {error}") from None
        except NotationError as error:
            raise Refusal("bad_request", f"move {count}: {error}") from None
        if position.won:
            raise Refusal("bad_request", "all the cards are home there; choose an earlier board")
