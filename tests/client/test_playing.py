import asyncio
import random
import subprocess
import sys
from importlib.resources import files

import pytest

from napoleon import client as sdk
from napoleon import rules
from napoleon.client import Board, Replay, connect, server_url
from napoleon.protocol.limits import MAX_WATCHES
from napoleon.rules.records import read_record
from tests.support.clients import collect
from tests.support.games import KLEINE, OPENING, winning_line
from tests.support.redis_servers import free_port
from tests.support.waiting import eventually


@pytest.fixture
async def client(node):
    async with connect(node.url) as client:
        yield client


async def test_a_win_reaches_the_spectator_event_by_event(node, client):
    game = await client.new(KLEINE, 1)
    async with connect(node.url, anonymous=True) as spectator:
        watched = await spectator.watch(game.id)
        made = [event for move in winning_line() for event in await game.move(move)]
        assert await collect(watched) == made == await collect(game)
        assert (spectator.player, watched.mine, watched.legal) == (None, False, ())
    assert (game.status, game.over, game.home, made[-1].outcome) == ("won", True, 52, "won")
    with pytest.raises(sdk.GameOver):
        await game.undo()


async def test_the_server_lists_moves_only_for_a_variant_that_the_sdk_lacks(node, client, monkeypatch):
    known = await client.new(KLEINE, 12196)
    assert [session.knows_rules for session in node.node.sessions] == [True]
    monkeypatch.setattr("napoleon.client.game.VARIANTS", {KLEINE: rules.VARIANTS[KLEINE]})
    game = await client.new("master", 7)
    for _ in range(3):
        await game.move(game.legal[0])
        assert list(game.legal) == (await node.get(f"/v1/games/{game.id}", client))["legal"]
    await known.move(OPENING[0])
    assert OPENING[1] in known.legal


@pytest.mark.parametrize("variant", rules.VARIANTS)
async def test_the_board_the_record_and_the_replay_agree_with_the_server(node, client, variant):
    game, choices = await client.new(variant, 7), random.Random(variant)
    for turn in range(40):
        assert list(game.legal) == (await node.get(f"/v1/games/{game.id}", client))["legal"]
        if game.legal:
            await game.move(choices.choice(game.legal))
        if turn % 4 == 1 or not game.legal:
            await game.undo()
    await game.collect()
    await game.resign()

    shown = Board.from_view(variant, await node.get(f"/v1/games/{game.id}"))
    assert (game.board, game.board.locked, game.board.direction) == (shown, shown.locked, shown.direction)
    record = await client.record(game.id)
    verified = read_record(record).game
    assert (verified.status, verified.position.home, verified.moves) == ("resigned", game.home, game.moves)
    from_server, from_file = await client.replay(game.id), Replay.from_record(record)
    assert from_server.variant == from_file.variant
    assert [(str(e), str(e.board)) for e in from_server.events] == [
        (str(e), str(e.board)) for e in from_file.events
    ]


async def test_a_board_is_immutable_hashable_and_prints_well(client):
    game = await client.new("Der kleine Napoleon", "#12,196")
    before = game.board
    (event,) = await game.move("T7 \u2013 F2")
    assert str(event) == "2 moved t7-f2 8S (5 home)"
    assert (before.top("f2"), game.board.top("f2"), game.board.top("c1")) == ("7S", "8S", None)
    assert {"f2  7S 8S", "c1  -- (locked)", "The foundations build up."} < set(str(game.board).splitlines())
    await game.undo()
    assert len({before, game.board}) == 1
    with pytest.raises(TypeError):
        before["t1"] = ()
    with pytest.raises(AttributeError):
        before.direction = "down"


async def test_errors_are_typed_and_leave_the_client_usable(node, client):
    game = await client.new(KLEINE, 12196)
    async with connect(node.url) as other:
        await other.rename("Taken")
        for error, words, work in [
            (sdk.IllegalMove, "reserve", game.move("t1-r1")),
            (sdk.BadRequest, "not a move", game.move("banana")),
            (sdk.BadRequest, "did you mean bonaparte", client.new("bonapart")),
            (sdk.BadRequest, "not a deal number", client.new(KLEINE, 0)),
            (sdk.BadRequest, "16 KiB", client.rename("x" * 20_000)),
            (sdk.BadRequest, "cannot be sent", client.rename("\ud800")),
            (sdk.NameTaken, None, client.rename("taken")),
            (sdk.NotFound, None, client.watch("nothing")),
            (sdk.NotFound, None, client.record("../info?")),
            (sdk.Forbidden, None, (await other.watch(game.id)).resign()),
        ]:
            with pytest.raises(error, match=words):
                await work
    assert (await game.move(OPENING[0]))[0].seq == 2


async def test_commands_from_several_tasks_go_in_order(client):
    game = await client.new(KLEINE, 12196)
    await asyncio.gather(*map(game.move, OPENING))
    assert [event.move for event in await game.history()] == [None, *OPENING]
    assert await client.watch(game.id) is game


async def test_a_late_spectator_can_start_from_the_deal(node, client):
    game = await client.new(KLEINE, 12196)
    await game.move(OPENING[0])
    async with connect(node.url, anonymous=True) as spectator:
        story = (await spectator.watch(game.id)).events(from_start=True)
        assert (await anext(story)).kind == "dealt"
        await game.move(OPENING[1])
        await game.resign()
        assert [event.seq for event in await collect(story)] == [2, 3, 4]


async def test_hint_stuck_and_analysis(client):
    game = await client.new(KLEINE, 1)
    hint = await game.hint()
    assert (hint.verdict, hint.move in game.legal, game.hinted) == ("winnable", True, True)
    assert await game.stuck() is False
    await game.resign()
    assert (await client.analysis(game.id)).verdict == "winnable"


async def test_a_bot_may_walk_away_from_more_games_than_it_may_watch(client):
    ids = {(await client.new(KLEINE, 1)).id for _ in range(MAX_WATCHES + 5)}
    assert len(ids) == MAX_WATCHES + 5


async def test_unwatching_ends_a_loop_but_closing_raises(node, client):
    first, second = await client.new(KLEINE), await client.new(KLEINE)
    loops = [asyncio.ensure_future(collect(game)) for game in (first, second)]
    await first.unwatch()
    assert await loops[0] == []
    await client.close()
    for work in (loops[1], second.undo(), client.games()):
        with pytest.raises(sdk.Closed):
            await work


async def test_tokens_and_invite_codes(start_node):
    node = await start_node(invite="sesame")
    for wrong in ({}, {"invite": "open"}, {"token": "nonsense"}):
        with pytest.raises(sdk.Unauthorized):
            async with connect(node.url, **wrong):
                pass
    async with connect(node.url, invite="sesame", bot=True) as first:
        game = await first.new(KLEINE, 12196)
        async with connect(node.url, token=first.token) as second:
            assert second.player == first.player and second.player.bot
            await (await second.watch(game.id)).move(OPENING[0])
        await eventually(lambda: game.home == 5)
        assert abs(first.now() - node.clock()) < 30_000


async def test_the_first_connection_tries_each_server_once(node, monkeypatch):
    closed = f"127.0.0.1:{free_port()}"
    async with connect([closed, node.url]) as client:
        assert client.server == node.url
    monkeypatch.setenv("NAPOLEON_SERVER", closed)
    with pytest.raises(sdk.Unreachable, match=closed):
        async with connect():
            pass


def test_addresses_have_one_spelling():
    spellings = (" Example.ORG ", "http://example.org:80/", "ws://example.org/v1/ws")
    assert set(map(server_url, spellings)) == {"http://example.org"}
    assert server_url("wss://[::1]:8443/club/") == "https://[::1]:8443/club"
    for wrong in ("ftp://example.org", "http://", "example.org:port", "two words", "a..b"):
        with pytest.raises(sdk.BadRequest):
            server_url(wrong)


def test_the_sdk_is_typed_and_loads_neither_the_server_nor_textual():
    assert files("napoleon.client").joinpath("py.typed").is_file()
    script = "import sys, napoleon.client; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", script], text=True).split()
    assert {name.split(".")[1] for name in loaded if name.startswith("napoleon.")} == {
        "client",
        "protocol",
        "rules",
    }
    assert not {"textual", "redis", "aiohttp.web"} & set(loaded)


async def test_a_whole_undo_takes_back_a_collect_and_a_plain_one_a_move(node):
    async with connect(node.url) as client:
        game = await client.new(KLEINE, 12196)
        await game.move(OPENING[0])
        start = game.board
        collected = await game.collect()
        assert len(collected) > 1
        await game.move("t1-c1")
        assert [len(await game.undo(whole=True)) for _ in range(2)] == [1, len(collected)]
        assert game.board == start

        await game.collect()
        assert len(await game.undo()) == 1
        await game.move(collected[-1].move)
        assert [len(await game.undo(whole=True)) for _ in range(2)] == [1, len(collected) - 1]
