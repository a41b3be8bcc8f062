"""Games that were played without the server, and are stored afterwards."""

from collections.abc import Sequence

from msgspec.structs import replace

from napoleon.features.identity.players.model import Player
from napoleon.protocol.games import New
from napoleon.protocol.limits import MAX_OFFLINE_MOVES
from napoleon.rules import GameOver, IllegalMove, NotationError, Variant
from napoleon.rules import game as rules
from napoleon.runtime.errors import Refusal

from .games import Games
from .model import CASUAL, Begun, deal_for
from .parsing import deal_number, variant_named
from .practice import line_to, source_game


async def played_offline(games: Games, request: New, player: Player, address: str) -> Begun:
    """A line that leaves an `origin` keeps that game's marks, so that help had there is not forgotten."""
    variant, number, origin = variant_named(request.variant), deal_number(request.deal), request.origin
    if request.winnable or request.ghost is not None:
        raise Refusal("bad_request", "`offline` does not go with `winnable` or `ghost`")
    moves, practice, hinted = list(request.moves or ()), False, False
    if origin:
        source = await source_game(games, origin.game, variant, number)
        number, moves = source.game.deal, await line_to(games, source, origin.seq, address) + moves
        own = source.dealt.player == player.id and source.dealt.mode == "casual" and not source.seating
        practice = not own or source.dealt.practice or source.dealt.ghost is not None
        hinted = source.game.hinted
    if number is None:
        raise Refusal("bad_request", "`offline` needs a `deal` or an `origin`")
    dealt = replace(deal_for(player.id, player.bot, variant, number, CASUAL), offline=True, practice=practice)
    return Begun(dealt, (*[rules.Hinted("unknown")] * hinted, *_judge(variant, number, moves)))


def _judge(variant: Variant, number: int, moves: Sequence[str]) -> list[rules.Event]:
    if len(moves) > MAX_OFFLINE_MOVES:
        raise Refusal("limit", f"`new` takes at most {MAX_OFFLINE_MOVES:,} moves; send the rest one by one")
    game, events = rules.new_game(variant, number), list[rules.Event]()
    for count, move in enumerate(moves, 1):
        try:
            caused = rules.decide(game, rules.Undo() if move == "undo" else rules.Play(move))
        except (IllegalMove, GameOver) as error:
            raise Refusal("illegal_move", f"move {count} is not allowed: {error}") from None
        except NotationError as error:
            raise Refusal("bad_request", f"move {count}: {error}") from None
        game = rules.fold(game, caused)
        events += caused
    return events
