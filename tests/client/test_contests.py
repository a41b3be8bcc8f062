import pytest

from napoleon import client as sdk
from napoleon.client import connect
from tests.support.clients import collect, end_countdown
from tests.support.games import KLEINE, OPENING, plant_daily, winning_line
from tests.support.waiting import eventually


async def test_the_daily_its_veil_and_its_standings(node):
    await plant_daily(node)
    async with connect(node.url) as leader, connect(node.url) as rival, connect(node.url, bot=True) as bot:
        table = await rival.watch_standings(KLEINE)
        game = await leader.daily(KLEINE)
        assert (game.deal, game.mode) == (None, "daily")
        assert await leader.daily(KLEINE) is game

        watched = await rival.watch(game.id)
        await game.move(OPENING[0])
        await eventually(lambda: watched.home == 5)
        with pytest.raises(sdk.Forbidden):
            print(watched.board)
        own = await rival.daily(KLEINE)
        for move in winning_line(KLEINE, 12196):
            await own.move(move)
        await watched.refresh()
        assert (watched.veiled, watched.board) == (False, game.board)
        await game.move(OPENING[1])
        await game.resign()
        assert [event.move for event in await collect(watched)] == [None, OPENING[1], None]

        await (await bot.daily(KLEINE)).resign()
        await node.tick()
        await eventually(lambda: table.state.total == 2)
        assert [(e.rank, e.player, e.home) for e in table.state.standings] == [
            (1, rival.player, 52),
            (2, leader.player, 6),
        ]
        assert table.state.you.rank == 1
        assert [e.player for e in (await bot.standings(KLEINE)).standings] == [bot.player]
        assert (await bot.standings(KLEINE, bots=False, offset=1)).standings == table.state.standings[1:]
        assert [d.you.rank for d in (await leader.today()).dailies if d.you] == [2]
        assert [(day.date, day.total) for day in await leader.days(KLEINE)] == [(game.date, 2)]
        assert (await leader.profile()).statistics[KLEINE].played == 1


async def test_a_race_from_the_lobby_to_the_rematch(node):
    async with connect(node.url) as host, connect(node.url) as guest:
        lobby = await guest.watch_lobby(distinct=True)
        await host.new(KLEINE, 12196)
        race = await host.new_race(KLEINE, 12196, seconds=60)
        with pytest.raises(sdk.Forbidden):
            await race.start()
        await eventually(lambda: lobby.state.races)
        assert lobby.state.races == await guest.races() and not lobby.state.games

        entered = await guest.join_race(lobby.state.races[0].id)
        await entered.leave()
        assert entered.state.entry(guest.player) is None
        await entered.join()
        with pytest.raises(sdk.Forbidden):
            await entered.start()
        await race.start()
        await end_countdown(node, race)

        mine, theirs = await race.game(), await entered.game()
        await theirs.move(OPENING[0])
        await race.until(lambda state: state.entry(guest.player).home == 5)
        await mine.resign()
        node.clock.advance(60)
        await node.tick()
        final = await race.finished()
        assert ([entry.rank for entry in final.entrants], final.deal) == ([2, 1], "12196")
        assert (await collect(theirs))[-1].outcome == "expired"

        again, joined = await entered.rematch(), await race.rematch()
        assert (joined.id, joined.state.host, len(joined.state.entrants)) == (again.id, guest.player.id, 2)
