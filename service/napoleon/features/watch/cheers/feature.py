"""The request `react`, by which a spectator cheers."""

from napoleon.features.play.games.feature import its_game
from napoleon.features.play.games.games import Games
from napoleon.features.play.games.topic import GameTopic
from napoleon.protocol.limits import REACTION_BURST, REACTIONS_PER_SECOND
from napoleon.protocol.messages import Ok
from napoleon.protocol.reactions import REACTIONS, React
from napoleon.runtime.errors import Refusal
from napoleon.server.calls import Call, Caller
from napoleon.server.core import Core
from napoleon.server.limits import Bucket

from .relay import Cheered, Relay


def install_cheers(core: Core, games: Games) -> None:
    relay = Relay(core.signals, core.tasks, games)
    games.hearers[Cheered] = relay.hear
    # These hold with `--no-rate-limit` too, since they also keep one spectator from passing for a crowd.
    buckets: dict[Caller, Bucket] = {}

    def react(call: Call, request: React) -> None:
        caller = call.caller
        if request.reaction not in REACTIONS:
            raise Refusal("bad_request", f"a reaction is one of {', '.join(REACTIONS)}")
        if (GameTopic, request.game) not in caller.topics:
            core.api.answer_with(call, refuse_unwatched, request.game)
            return
        if caller not in buckets:
            buckets[caller] = Bucket(REACTIONS_PER_SECOND, REACTION_BURST)
        buckets[caller].take("too many reactions; wait a moment")
        relay.add(request.game, request.reaction)
        call.answer(Ok())

    async def refuse_unwatched(game_id: str) -> None:
        if outcome := (await games.get(game_id)).game.outcome:
            raise Refusal("game_over", f"the game is over: {outcome}")
        raise Refusal("forbidden", "watch the game first")

    async def forget_idle() -> None:
        for caller in [caller for caller, bucket in buckets.items() if bucket.full or not caller.open]:
            del buckets[caller]

    core.api.request_by_callback(React, react, its_game)
    core.every(30, forget_idle)
