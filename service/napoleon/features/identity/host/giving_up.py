"""A moderator's way to the boards of an open contest: ending their own attempt in it."""

from napoleon.features.play.games.games import Games
from napoleon.features.play.games.model import Act, Contest, GameState, deal_for
from napoleon.rules.game import Resign
from napoleon.runtime.errors import Refusal

from .actions import Actions, Order, Subject


def add_giving_up(actions: Actions, about: Subject, games: Games) -> None:
    @actions.add("give-up", about)
    async def give_up(game: GameState, order: Order) -> str:
        me, dealt = order.by, game.dealt
        if me is None or (await games.fair_play.visibility(game, me.id)).board:
            return "You can see that game already."
        own_id = (await games.fair_play.contests[dealt.mode](game, me.id)).viewers_game
        own = await games.find(own_id) if own_id else None
        if own_id and not own and game.date and dealt.closes_at:
            # Dealt only to be resigned, so that it cannot be played later.
            contest = Contest("daily", game.date, dealt.closes_at)
            own = await games.create(own_id, deal_for(me.id, me.bot, game.variant, int(dealt.deal), contest))
        if own is None:
            raise Refusal("forbidden", "you have no attempt in this race to give up; it shows once it ends")
        if not own.game.outcome:
            await games.repository.execute(own.id, Act(me.id, own.game.seq, Resign()))
        return "Your attempt is over, and you can see this contest's boards."
