"""A shared table in the terminal."""

from napoleon.client import connect
from tests.support.games import KLEINE, OPENING
from tests.support.proxy import Proxy
from tests.support.terminal import line, terminal
from tests.support.waiting import eventually


async def test_nothing_is_played_on_a_board_that_a_partner_changed_unseen(node):
    async with Proxy(node.port) as proxy, connect(node.url) as owner, connect(proxy.url) as guest:
        await owner.rename("Ann")
        game = await owner.new(KLEINE, 12196)
        seat = await guest.join_table(await game.invite())
        async with terminal(guest, seat) as screen:
            await screen.press("7")
            await screen.shows("8♠ from t7 can go to")
            await game.move(OPENING[0])
            await screen.shows("Ann: Moved")
            assert screen.app.screen.held is None, "the card beneath is not the one that was picked"

            # The first move is stored and its reply lost. Ann moves before the second is sent.
            proxy.lose_replies = True
            await screen.pilot.press("enter", *f"{OPENING[1]} undo", "enter")
            await eventually(lambda: game.moves == 2)
            await game.move(OPENING[2])
            proxy.cut()
            await screen.shows("Not played: Ann moved first")
            await screen.press("u")
            await eventually(lambda: game.home == 6)
        assert await line(game) == list(OPENING)
        assert [event.kind for event in await game.history()].count("undone") == 1


async def test_a_terminal_sees_who_is_there_and_what_they_hold_and_is_seen_likewise(node):
    async with connect(node.url) as owner, connect(node.url) as guest:
        await guest.rename("Ben")
        game = await owner.new(KLEINE, 12196)
        async with terminal(owner, game) as screen:
            await screen.shows("Deal #12196")
            seat = await guest.join_table(await game.invite())
            table = await seat.watch_table()
            async with table.holding("t2", "8H"):
                await screen.shows("At the table: Ben holds 8♥")

            def owners_hand():
                return (held := table.state.seats[0].holding) and held.card

            await screen.press("7")
            await eventually(lambda: owners_hand() == "8S")
            await screen.press("f")
            await eventually(lambda: seat.moves == 1 and owners_hand() is None)
            assert table.state.seats[0].present
            await table.unwatch()
            await screen.shows("Ben (away)")
            table = await seat.watch_table()
        await eventually(lambda: not table.state.seats[0].present)


async def test_the_link_takes_a_seat_and_replays_name_each_maker(node, online):
    async with connect(node.url) as owner:
        await owner.rename("Ann")
        game = await owner.new(KLEINE, 12196)
        link = await game.invite()
        await game.move(OPENING[0])
        status, out, err = await online("play", link, stdin=" ".join(OPENING[1:]).encode())
        assert (status, err) == (0, "")
        await game.refresh()
        await game.resign()
        (online.folder / "game.txt").write_text(await owner.record(game.id), encoding="utf-8")

    def makers(text):
        return [row.rpartition(" by ")[2] for row in text.splitlines() if " moved " in row]

    guest = game.seats[1].name
    assert makers(out) == [guest, guest]
    for source in (game.id, "game.txt"):
        assert makers((await online.quick("replay", source))[1]) == ["Ann", guest, guest]
