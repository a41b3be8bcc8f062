"""Shared tables and ghosts through the SDK, and the example bot that sits at a table."""

import asyncio
import sys
from pathlib import Path

import pytest

from napoleon.client import BadRequest, Forbidden, Stale, connect
from tests.support.clients import finish, start_program
from tests.support.games import KLEINE, OPENING, winning_line
from tests.support.proxy import Proxy
from tests.support.servers import clean_environment
from tests.support.waiting import eventually


async def test_a_move_holds_through_a_newcomer_but_not_through_a_partners_move(start_node):
    node, other = await start_node(), await start_node()
    async with (
        Proxy(other.port) as proxy,
        connect(node.url) as owner,
        connect(proxy.url) as guest,
        connect(node.url) as third,
    ):
        game = await owner.new(KLEINE, 12196)
        link = await game.invite()
        with pytest.raises(BadRequest):
            await guest.join_table(link.partition("#")[0])
        seat = await guest.join_table(link)
        assert seat.seated and not seat.mine and seat.seats == (owner.player, guest.player)

        async def held_up(commands, meanwhile):
            """The first command is lost on the way, and the rest wait behind it."""
            proxy.lose_requests, lost = True, proxy.lost
            sent = asyncio.gather(*commands, return_exceptions=True)
            await eventually(lambda: proxy.lost > lost)
            await meanwhile
            proxy.cut()
            return await sent

        ((moved,),) = await held_up([seat.move(OPENING[0])], third.join_table(link))
        assert seat.maker(moved) == guest.player and seat.seats[2] == third.player
        await eventually(lambda: game.seq == seat.seq)
        refused = await held_up([seat.move(OPENING[1]), seat.undo()], game.move(OPENING[1]))
        assert [type(error) for error in refused] == [Stale, Stale] and seat.moves == 2

        seen = seat.seq
        await game.undo()
        await eventually(lambda: game.seq == seat.seq)
        with pytest.raises(Stale):
            await seat.move(OPENING[1], seq=seen)

        tables = await game.watch_table(), await seat.watch_table()
        async with tables[1].holding("t2", seat.board.top("t2")):
            await eventually(lambda: tables[0].state.seats[1].holding)
        await eventually(lambda: not tables[0].state.seats[1].holding)
        await tables[1].unwatch()
        await eventually(lambda: not tables[0].state.seats[1].present)

        fresh = await game.remove(guest.player.id)
        await eventually(lambda: not seat.seated)
        assert (seat.legal, seat.former_seats) == ((), (guest.player,))
        with pytest.raises(Forbidden):
            await guest.join_table(link)
        assert await guest.join_table(fresh) is seat and seat.legal and seat.seated
        await seat.leave()
        await game.resign()

        replay = await third.replay(game.id)
        makers = [replay.maker(event) for event in replay.events if event.move]
        assert makers == [guest.player, owner.player, owner.player]
        rematch = await third.race_ghost(game.id)
        assert (rematch.ghost, rematch.deal) == (game.id, "12196")
        assert [home for _, home, _ in await third.progress(game.id)] == [e.home for e in replay.events]
        await rematch.resign()
        result = await third.challenge(rematch.id)
        assert result.winner == game.id and await owner.challengers() == (result,)
        assert await guest.challengers(game.id) == (result,)


async def test_the_partner_bot_answers_a_move(node):
    async with connect(node.url) as owner:
        game = await owner.new(KLEINE, 1)
        example = Path(__file__).parents[2] / "examples/partner_bot.py"
        program = await start_program(sys.executable, example, await game.invite(), env=clean_environment())
        running = asyncio.create_task(finish(program))
        table = await game.watch_table()
        await eventually(lambda: len(table.state.seats) == 2 and table.state.seats[1].present, 60)
        await game.move(winning_line()[0])
        await eventually(lambda: game.moves == 2, 60)
        answer = (await game.history())[-1]
        assert game.maker(answer).bot
        await game.resign()
        status, out, err = await running
    assert (status, err) == (0, "")
    assert out.splitlines()[1:] == [f"I played {answer.move}.", "The game is over: resigned."]
