"""Shared tables, over the wire and across two nodes."""

import asyncio

import msgpack
import pytest

from napoleon.client import Replay
from napoleon.features.play.games.model import GAME
from napoleon.features.play.games.seating import Joined, Left, MovedBy, Opened
from napoleon.protocol.limits import HOLD_BURST, MAX_SEATS
from napoleon.store.redis.keys import stream_key
from tests.support.games import KLEINE, OPENING, fold_board, plant_daily, winning_line
from tests.support.waiting import eventually


def id_of(wire):
    return wire.player["id"]


def stored(storage, game):
    key = stream_key(f"game:{game}")
    return [msgpack.unpackb(row[b"event"]) for _, row in storage.client_for(key).xrange(key)]


async def level(game, *wires):
    """Waits until all have heard of the latest event that one of them has."""
    await eventually(lambda: len({wire.seq[game] for wire in wires}) == 1)


async def share(owner, *guests, **deal):
    game = (await owner.new(**deal))["id"]
    code = (await owner.ok("table.open", game=game))["code"]
    for guest in guests:
        await guest.ok("table.join", game=game, code=code)
    await level(game, owner, *guests)
    return game, code


async def test_two_players_win_one_game_and_each_move_is_credited(start_node, storage):
    node, other = await start_node(), await start_node()
    owner, guest, spectator = await node.player(), await other.player(), await other.connect()
    await guest.ok("rename", name="t1-t2; undo; r1-t3")
    line = winning_line()
    game = (await owner.new(deal="1"))["id"]
    await spectator.ok("watch", game=game)
    await owner.command("move", game, move=line[0], key="k1")
    code = (await owner.ok("table.open", game=game))["code"]
    assert (await owner.ok("table.open", game=game))["code"] == code
    view = (await guest.ok("table.join", game=game, code=code))["view"]
    assert [seat["id"] for seat in view["seats"]] == [id_of(owner), id_of(guest)] and line[1] in view["legal"]
    assert [g["id"] for g in (await other.get(f"/v1/players/{id_of(guest)}"))["resumable"]] == [game]

    assert await guest.error("move", game=game, seq=1, move=line[0], key="k1") == "stale"
    await guest.play(game, "undo", line[0])
    makers = [owner, guest, guest]
    for number, move in enumerate(line[1:], 1):
        await level(game, owner, guest)
        makers.append(guest if (len(line) - number) % 3 else owner)
        await makers[-1].play(game, move)
    await level(game, owner, guest, spectator)

    events = (await spectator.ok("watch", game=game, after=0))["events"]
    assert [event["seq"] for event in events] == list(range(1, len(events) + 1))
    assert [e["by"] for e in events if "move" in e] == [id_of(maker) for maker in makers]
    assert (events[-1]["outcome"], events[-1]["by"]) == ("won", id_of(guest))
    assert fold_board(events)["home"] == 52 and spectator.pushed_events(game)[1:] == events[2:]
    assert code not in str(spectator.messages + guest.messages)
    assert stored(storage, game)[1:6] == [
        ["m", line[0]],
        ["opened", code],
        ["joined", id_of(guest)],
        ["ub", id_of(guest)],
        ["mb", line[0], id_of(guest)],
    ]

    text = await node.get(f"/v1/games/{game}/record")
    names = ["t1-t2; undo; r1-t3" if maker is guest else owner.player["name"] for maker in makers]
    credited = [row.split(" ; by ") for row in text.partition("\n\n")[2].splitlines()]
    assert [name for moves, name in credited for _ in moves.split()] == names
    opened, offline = await other.post("/v1/records", text), Replay.from_record(text)
    named = {player["id"]: player["name"] for player in opened["players"]}
    assert [named[event["by"]] for event in opened["events"] if "move" in event] == names
    assert [offline.maker(event).name for event in offline.events if event.move] == names
    assert opened["status"] == "won" and not Replay.from_record(text.replace("Shared: yes\n", "")).players
    for player in owner, guest:
        profile = await other.get(f"/v1/players/{id_of(player)}")
        assert (profile["statistics"], profile["shared"][KLEINE]["won"]) == ({}, 1)
        assert [(past["id"], past["shared"]) for past in profile["history"]] == [(game, True)]


@pytest.mark.also_on_cluster
async def test_one_of_two_moves_is_stored_and_a_retry_needs_the_key_and_the_player(start_node, storage):
    node, other = await start_node(), await start_node()
    owner, guest = await node.player(), await other.player()
    game, _ = await share(owner, guest)
    same = {"game": game, "seq": 3, "move": OPENING[0], "key": "k1"}
    replies = await asyncio.gather(owner.ask("move", **same), guest.ask("move", **same))
    first, second = (owner, guest) if replies[0]["type"] == "ok" else (guest, owner)
    assert sorted(reply.get("code", "ok") for reply in replies) == ["ok", "stale"]
    assert await second.error("move", **same) == "stale"
    await second.ok("move", game=game, seq=4, move=OPENING[1], key="k1")
    retried = await first.ok("move", **same)
    assert [event["by"] for event in retried["events"]] == [id_of(first), id_of(second)]

    last = {"game": game, "seq": 5, "move": OPENING[2], "key": "k2"}
    await guest.ok("move", **last)
    await owner.ok("table.leave", game=game, player=id_of(guest))
    late = await guest.ok("move", **last)
    assert ([event["kind"] for event in late["events"]], late["legal"]) == (["moved", "removed"], None)
    assert len(stored(storage, game)) == 7


async def test_who_may_open_join_leave_remove_and_resign(start_node, storage):
    node, other = await start_node(), await start_node()
    owner, guest, stranger = await node.player(), await other.player(), await node.player()
    await plant_daily(node)
    daily = (await owner.ok("daily", variant=KLEINE))["view"]["id"]
    alone = (await owner.new())["id"]
    assert await owner.error("table.open", game=daily) == "forbidden"
    assert await guest.error("table.open", game=alone) == "forbidden"
    assert await guest.error("table.join", game=alone, code="") == "forbidden"
    assert await guest.error("table.join", game="nothing", code="") == "not_found"

    game, code = await share(owner, guest)
    assert await (await node.connect()).error("table.join", game=game, code=code) == "unauthorized"
    assert await stranger.error("table.join", game=game, code="é" + code) == "forbidden"
    assert await stranger.error("move", game=game, seq=3, move=OPENING[0]) == "forbidden"
    assert await guest.error("table.open", game=game) == "forbidden"
    assert await guest.error("resign", game=game, seq=3) == "forbidden"
    assert await guest.error("table.leave", game=game, player=id_of(owner)) == "forbidden"
    assert await owner.error("table.leave", game=game) == "forbidden"
    hint = await guest.command("hint", game)
    assert hint["move"] and hint["events"][0]["by"] == id_of(guest)
    assert stored(storage, game)[-1] == ["hb", "winnable", hint["line"], id_of(guest)]

    # Leaving first must not let a guest keep a code that works.
    assert (await guest.ok("table.leave", game=game))["code"] is None
    assert guest.pushes("update")[-1]["legal"] is None
    assert (await other.get(f"/v1/players/{id_of(guest)}"))["resumable"] == []
    fresh = (await owner.ok("table.leave", game=game, player=id_of(guest)))["code"]
    assert fresh != code and (await owner.ok("table.leave", game=game, player=id_of(guest)))["code"] == fresh
    assert await guest.error("table.join", game=game, code=code) == "forbidden"
    assert await guest.error("move", game=game, seq=6, move=OPENING[0], key="k") == "forbidden"

    await stranger.ok("watch", game=game)
    for token in [stranger.token] + [None] * (MAX_SEATS - 2):
        await (await other.player(token=token)).ok("table.join", game=game, code=fresh)
    assert await guest.error("table.join", game=game, code=fresh) == "limit"
    await level(game, owner, guest, stranger)
    assert stranger.pushes("update")[-1]["legal"], "a seat taken on one device holds on the other"
    view = await node.get(f"/v1/games/{game}")
    assert (len(view["seats"]), view["former_seats"]) == (MAX_SEATS, [guest.player])
    await owner.command("resign", game)
    assert await stranger.error("table.leave", game=game) == "game_over"

    stream = node.service.games.repository.stream(game)
    history = [step async for steps in stream.history(stream.revision) for step in steps]
    GAME.audit(history)
    for forged in MovedBy(OPENING[0], by="nobody"), Left("nobody"), Joined(id_of(owner)), Opened("again"):
        before = history[2][2]
        with pytest.raises(ValueError):
            GAME.audit([*history[:3], (before, forged, GAME.evolve(game, before, forged, before.at))])


@pytest.mark.also_on_cluster
async def test_a_held_card_crosses_nodes_and_is_not_stored(start_node, storage):
    node, other = await start_node(), await start_node()
    owner, guest, spectator = await node.player(), await other.player(), await node.player()
    game, _ = await share(owner, guest, variant="napoleons-square")
    piles = (await node.get(f"/v1/games/{game}"))["piles"]
    holding = {"pile": "t1", "card": piles["t1"][-1], "size": 1}
    assert await guest.error("table.hold", game=game, holding=holding) == "forbidden"
    for wire in owner, guest, spectator:
        await wire.ok("table.watch", game=game)
    assert await spectator.error("table.hold", game=game, holding=holding) == "forbidden"
    assert await guest.error("table.hold", game=game, holding=holding | {"pile": "t99"}) == "bad_request"

    async def seen(*expected):
        def latest():
            seats = [push["table"]["seats"] for push in spectator.pushes("table")]
            return seats and tuple((seat["present"], seat["holding"]) for seat in seats[-1])

        await eventually(lambda: latest() == expected)

    before = stored(storage, game)
    await guest.ok("table.hold", game=game, holding=holding)
    await seen((True, None), (True, holding))
    assert stored(storage, game) == before

    # A right guess at the stock looks like a wrong one.
    state = await node.service.games.get(game)
    guess = {"pile": "stock", "card": state.game.position.to_names()["stock"][-1]}
    await guest.ok("table.hold", game=game, holding=guess)
    await seen((True, None), (True, None))

    flood = [await guest.send("table.hold", game=game, holding=holding) for _ in range(3 * HOLD_BURST)]
    assert "rate_limited" in {reply.get("code") for reply in await asyncio.gather(*flood)}
    await seen((True, None), (True, holding))
    await guest.close()
    await seen((True, None), (False, None))
