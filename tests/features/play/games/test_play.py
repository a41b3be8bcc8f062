import asyncio
import random

import pytest
from msgspec.structs import replace

from napoleon.eventlog.log import Revision
from napoleon.features.play.games.model import CASUAL, deal_for
from napoleon.rules import VARIANTS, Position, deal
from napoleon.rules.game import Moved, Undone
from napoleon.runtime.ids import random_id
from tests.support.games import KLEINE, OPENING, fold_board, winning_line
from tests.support.proxy import Proxy
from tests.support.streams import append
from tests.support.waiting import eventually
from tests.support.wire import Wire

pytestmark = pytest.mark.also_on_cluster
SQUARE = "napoleons-square"


async def test_a_client_without_rules_can_fold_every_variant(node):
    player, rng = await node.player(), random.Random(1)
    for variant in VARIANTS:
        view = await player.new(variant, "24")
        game, legal = view["id"], view["legal"]
        for _ in range(60):
            undo = not legal or (rng.random() < 0.2 and player.seq[game] > 30)
            reply = await player.ask(
                "undo" if undo else "move", game=game, seq=player.seq[game], move=rng.choice(legal or [""])
            )
            legal = reply.get("legal", legal)
        events = (await player.ok("watch", game=game, after=0))["events"]
        view = await node.get(f"/v1/games/{game}", player)
        assert [event["seq"] for event in events] == list(range(1, view["seq"] + 1))
        assert fold_board(events) == {
            name: view[name] for name in ("piles", "locked", "direction", "home", "moves")
        }
        assert view["legal"] == legal


@pytest.mark.parametrize("binary", [True, False])
async def test_a_win_ends_the_game_and_its_watches(node, binary):
    player, spectator = await node.player(binary), await node.connect(not binary)
    game = (await player.new(deal="1"))["id"]
    assert (await spectator.ok("watch", game=game))["view"]["legal"] is None
    reply = await player.play(game, *winning_line())
    assert [event["kind"] for event in reply["events"]] == ["moved", "ended"]
    assert (reply["status"], reply["legal"], reply["events"][-1]["home"]) == ("won", [], 52)
    await eventually(lambda: spectator.seq[game] == player.seq[game])
    assert player.pushes("update") == []
    assert {type(frame) for frame in player.frames} == {bytes if binary else str}
    assert {type(frame) for frame in spectator.frames} == {str if binary else bytes}
    assert await player.error("undo", game=game, seq=player.seq[game]) == "game_over"
    assert not any(session.topics for session in node.node.sessions)


async def test_locks_and_direction_travel_with_the_events_that_change_them(node):
    player = await node.player()
    game = (await player.new())["id"]
    first, second = [(await player.play(game, move))["events"][0] for move in OPENING[:2]]
    assert first["direction"] in ("up", "down") and "direction" not in second
    await player.play(game, "undo")
    assert (await player.play(game, "undo"))["events"][0]["direction"] is None
    game = (await player.new(deal="1"))["id"]
    await player.play(game, *winning_line())
    events = (await player.ok("watch", game=game, after=0))["events"]
    assert [event["locked"] for event in events if "locked" in event] == [["c1"], []]


async def test_refusals_change_nothing(node):
    player, other, anonymous = await node.player(), await node.player(), await node.connect()
    game = (await player.new())["id"]
    await player.play(game, "t1-c1")
    request = {"game": game, "seq": 2, "move": "t7-f2"}
    assert await anonymous.error("move", **request) == "unauthorized"
    assert await other.error("move", **request) == "forbidden"
    assert await other.error("resign", game=game, seq=1) == "forbidden"
    assert await player.error("move", **request | {"game": random_id()}) == "not_found"
    assert await player.error("move", **request | {"game": "}{ *"}) == "not_found"
    assert await player.error("move", **request | {"move": "seven"}) == "bad_request"
    assert await player.error("move", **request | {"key": "é" * 19}) == "bad_request"
    assert await player.error("move", **request | {"move": "t99-f1"}) == "illegal_move"
    for seq in (0, 1, 3):
        stale = await player.ask("move", **request | {"seq": seq})
        assert (stale["code"], stale["seq"]) == ("stale", 2)
    locked = await player.ask("move", **request | {"move": "c1-t2"})
    assert locked["message"] == "the cell stays locked until one reserve is empty"
    assert (await node.get(f"/v1/games/{game}"))["seq"] == 2


async def test_collect_counts_each_card_and_may_do_nothing(node):
    player = await node.player()
    game = (await player.new())["id"]
    assert (await player.command("collect", game))["events"] == []
    await player.play(game, OPENING[0])
    events = (await player.command("collect", game))["events"]
    assert [(event["move"], event["moves"]) for event in events] == [("t2-f3", 2), ("r2-f3", 3)]


async def test_a_spectator_who_joins_while_moves_fly_gets_each_event_once(start_node):
    here, there = await start_node(), await start_node()
    player = await here.player()
    game = (await player.new())["id"]
    playing = asyncio.create_task(player.play(game, *("t7-f2", "undo") * 150))
    spectators = []
    for number in range(12):
        await eventually(lambda number=number: player.seq[game] > number * 20)
        spectator = await (here, there)[number % 2].connect()
        spectators.append(
            (spectator, await spectator.ok("watch", game=game, after=0 if number % 3 else None))
        )
    await playing
    for spectator, reply in spectators:
        await eventually(lambda spectator=spectator: spectator.seq[game] == 301)
        seen = [event["seq"] for event in reply.get("events", []) + spectator.pushed_events(game)]
        assert seen == list(range(reply["view"]["seq"] + 1 if "view" in reply else 1, 302))
    assert player.pushes("update") == []


@pytest.mark.parametrize("lost", ["lose_requests", "lose_replies"])
async def test_a_draw_resent_after_a_cut_draws_one_card(node, lost):
    first = await node.player()
    game = (await first.new(SQUARE, "1"))["id"]
    draw = {"game": game, "seq": 1, "move": "stock-waste", "key": "draw"}
    async with Proxy(node.port) as proxy:
        cut = await (await Wire.open(node.http, proxy.url)).hello(token=first.token)
        setattr(proxy, lost, True)
        reply = await cut.send("move", **draw)
        await eventually(lambda: proxy.lost)
        assert (await node.get(f"/v1/games/{game}"))["seq"] == (1 if lost == "lose_requests" else 2)
        proxy.cut()
        with pytest.raises(ConnectionError):
            await reply
    again = await node.player(token=first.token)
    assert [event["seq"] for event in (await again.ok("move", **draw))["events"]] == [2]
    view = await node.get(f"/v1/games/{game}")
    assert (view["seq"], len(view["piles"]["waste"]), len(view["piles"]["stock"])) == (2, 2, 54)


async def test_a_retry_gives_all_later_events_even_after_the_end(node):
    player = await node.player()
    game = (await player.new(key="one"))["id"]
    await player.command("move", game, move="t7-f2", key="k")
    await player.command("resign", game)
    retry = await player.ok("move", game=game, seq=1, move="t7-f2", key="k")
    assert ([event["seq"] for event in retry["events"]], retry["status"]) == ([2, 3], "resigned")
    assert await player.error("move", game=game, seq=1, move="t7-f2", key="other") == "stale"
    assert await player.error("resign", game=game, seq=2) == "stale"
    assert (await player.new(key="one"))["id"] == game
    assert (await (await node.player()).new(key="one"))["id"] != game


async def test_of_two_moves_from_one_seq_one_is_stale(start_node):
    here, there = await start_node(), await start_node()
    first = await here.player()
    second = await there.player(token=first.token)
    for _ in range(10):
        game = (await first.new())["id"]
        await second.ok("watch", game=game)
        replies = await asyncio.gather(
            first.ask("move", game=game, seq=1, move="t7-f2", key="a"),
            second.ask("move", game=game, seq=1, move="t2-f3", key="b"),
        )
        assert sorted(reply.get("code", "ok") for reply in replies) == ["ok", "stale"]
        assert first.seq[game] == second.seq[game] == (await here.get(f"/v1/games/{game}"))["seq"] == 2


async def test_requests_sent_without_waiting_take_effect_in_order(node):
    owner = await node.player()
    game = (await owner.new())["id"]
    wire = await node.connect()
    replies = [await wire.send("hello", token=owner.token), await wire.send("hint", game=game, seq=1)]
    replies += [await wire.send("move", game=game, seq=2 + n, move=move) for n, move in enumerate(OPENING)]
    assert [reply["type"] for reply in await asyncio.gather(*replies)] == ["ok"] * 5


async def test_resuming_needs_the_servers_history(node):
    player = await node.player()
    game = (await player.new())["id"]
    at = (await player.play(game, OPENING[0]))["events"][0]["at"]
    last_at = (await player.play(game, OPENING[1]))["events"][0]["at"]
    spectator = await node.connect()
    assert [e["seq"] for e in (await spectator.ok("watch", game=game, after=2, after_at=at))["events"]] == [3]
    assert (await spectator.ok("watch", game=game, after=3, after_at=last_at))["events"] == []
    for unknown in ({"after": 4}, {"after": 2, "after_at": at + 1}, {"after": 3, "after_at": 5}):
        assert (await spectator.ok("watch", game=game, **unknown))["view"]["seq"] == 3
    await player.play(game, OPENING[2])
    await spectator.ok("unwatch", game=game)
    await player.play(game, "undo")
    await spectator.ok("ping")
    assert [event["seq"] for event in spectator.pushed_events(game)] == [4]


async def test_reordering_the_undrawn_stock_changes_no_byte(start_node, storage, clock):
    clock.set("2030-01-15T12:00Z")

    async def everything_sent(reorder):
        node = await start_node()
        player, spectator = await node.player(), await node.connect(binary=False)
        dealt = deal_for(player.player["id"], False, VARIANTS[SQUARE], 7, CASUAL)
        *rest, stock, waste = dealt.piles
        piles = (*rest, reorder(stock[:-3]) + stock[-3:], waste)
        game = "a" * 16
        await node.service.games.create(game, replace(dealt, piles=piles), clock())
        await player.ok("watch", game=game)
        await spectator.ok("watch", game=game, after=0)
        await player.play(game, "stock-waste", "stock-waste", "undo", "stock-waste", "stock-waste")
        await player.command("collect", game)
        await player.ask("move", game=game, seq=player.seq[game], move="stock-f1")
        await player.ok("stuck", game=game)
        await player.command("resign", game)
        await spectator.ok("watch", game=game)
        sent = [
            f
            for w in (player, spectator)
            for f, m in zip(w.frames, w.messages, strict=True)
            if "token" not in m and m["type"] != "watchers"
        ]
        sent += [await node.get(f"/v1/games/{game}{route}") for route in ("", "/record")]
        await node.stop()
        storage.flush()
        return repr(sent)

    with pytest.MonkeyPatch.context() as same_player:
        same_player.setattr("napoleon.features.identity.players.admission.random_id", lambda: "p" * 16)
        same_player.setattr(
            "napoleon.features.identity.players.players.generated_name", lambda digits: "Guest"
        )
        same_player.setattr(
            "napoleon.features.play.games.spectators.Spectators.count", lambda *_: asyncio.sleep(0, 0)
        )
        assert await everything_sent(lambda cards: cards) == await everything_sent(lambda cards: cards[::-1])


async def test_a_full_game_can_only_be_resigned(node):
    player = await node.player()
    view = await player.new()
    game = view["id"]
    for seq in range(1, 9997, 98):
        assert await append(
            node.service.store,
            f"game:{game}",
            Revision(seq, view["at"]),
            view["at"],
            [Moved("t7-f2"), Undone()] * 49,
        )
    await player.ok("watch", game=game)
    assert player.seq[game] == 9997
    await player.play(game, "t7-f2", "undo", "t7-f2")
    for request in ("undo", "collect", "hint"):
        assert await player.error(request, game=game, seq=10_000) == "limit"
    assert (await player.command("resign", game))["status"] == "resigned"
    assert len((await player.ok("watch", game=game, after=0))["events"]) == 10_001


async def test_new_reads_deals_as_people_type_them(node):
    player = await node.player()
    view = await player.new("Napoleon’s Square", "#100,000,000,000,000,000,000")
    assert (view["variant"], view["deal"]) == (SQUARE, str(10**20))
    assert view["piles"]["stock"] == ["??"] * 55
    for bad in ({"deal": "0"}, {"deal": str(10**20 + 1)}, {"deal": 5}, {"variant": "klondike"}):
        assert await player.error("new", **{"variant": KLEINE} | bad) == "bad_request"
    view = await player.new(deal=None)
    assert Position.from_names(VARIANTS[KLEINE], view["piles"]) == deal(VARIANTS[KLEINE], int(view["deal"]))


async def test_a_backlog_holds_up_no_move_and_misses_none(node, monkeypatch):
    player, spectator = await node.player(), await node.connect()
    game = (await player.new())["id"]
    await player.play(game, *("t7-f2", "undo") * 40)
    stored, firsts = type(node.service.store.log.open("game:any")), []
    read = stored.read

    async def outrun_by_the_player(self, first, count):
        if self._name == f"game:{game}" and first < 81:
            firsts.append(first)
            await player.play(game, "t7-f2", "undo")
        return await read(self, first, count)

    monkeypatch.setattr(stored, "read", outrun_by_the_player)
    reply = await spectator.ok("watch", game=game, after=70)
    assert [event["seq"] for event in reply["events"]] == list(range(71, 84))
    assert firsts == [65], "it folds from a checkpoint"


async def test_stuck_judges_the_position_before_a_move_sent_after_it(node):
    player = await node.player()
    game = (await player.new())["id"]
    replies = [
        await player.send("stuck", game=game),
        await player.send("move", game=game, seq=1, move="t7-f2"),
    ]
    stuck, moved = await asyncio.gather(*replies)
    assert (stuck["seq"], moved["type"]) == (1, "ok")


@pytest.mark.parametrize("binary", [True, False])
async def test_whole_numbers_may_come_as_floats(node, binary):
    player = await node.player(binary)
    view = await player.new()
    assert (await player.ok("watch", game=view["id"], after=1.0, after_at=float(view["at"])))["events"] == []
    assert await player.error("watch", game=view["id"], after=1.5) == "bad_request"


async def test_the_former_opt_ins_change_nothing(node):
    player = await (await node.connect(query="?resets=true&compact=false")).hello()
    game = (await player.new())["id"]
    await player.play(game, OPENING[0])
    await player.new()
    profile = f"/v1/players/{player.player['id']}"
    assert await node.get(f"{profile}?touched=false") == await node.get(profile)
    for listing in (
        await node.get("/v1/games?distinct=false"),
        await player.ok("lobby.watch", distinct=True),
    ):
        assert [live["id"] for live in listing["games"]] == [game]


async def test_moves_sent_without_waiting_keep_their_order_in_each_game(node):
    player = await node.player()
    games = [(await player.new())["id"] for _ in range(3)]
    replies = [
        await player.send("undo" if seq % 2 == 0 else "move", game=game, seq=seq, move="t7-f2")
        for seq in range(1, 201)
        for game in games
    ]
    assert {reply["type"] for reply in await asyncio.gather(*replies)} == {"ok"}
    assert [player.seq[game] for game in games] == [201] * 3


async def test_a_retry_sent_to_a_node_that_is_behind_keeps_its_place(start_node):
    here, there = await start_node(), await start_node()
    first = await here.player()
    second = await there.player(token=first.token)
    game = (await first.new())["id"]
    await second.ok("watch", game=game)
    stream = there.service.games.repository.stream(game)
    await eventually(
        lambda: (
            there.service.store.subscriptions.confirmed
            and not (stream._resync_due or stream._read_lock.locked())
        )
    )
    stream.announced = stream.resync = lambda *_, **__: None
    await first.command("move", game, move=OPENING[0], key="k")
    replies = [
        await second.send("move", game=game, seq=1, move=OPENING[0], key="k"),
        await second.send("move", game=game, seq=2, move=OPENING[1]),
    ]
    assert [[event["seq"] for event in r["events"]] for r in await asyncio.gather(*replies)] == [[2], [3]]
