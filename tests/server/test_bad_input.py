import asyncio
import gc
import json
import socket

import aiohttp
import msgpack
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from napoleon.eventlog.stream import Stream
from napoleon.protocol.accounts import Forget
from napoleon.protocol.codec import BadRequest, decode_request
from napoleon.protocol.errors import HTTP_STATUS
from napoleon.protocol.messages import Request, tag_of
from napoleon.protocol.registry import REPLIES
from napoleon.server import limits
from napoleon.server.session import Session
from tests.support.games import KLEINE, OPENING
from tests.support.waiting import eventually

TYPES = [tag_of(request) for request in REPLIES]
FIELDS = sorted({field for request in REPLIES for field in request.__struct_fields__})
scalars = st.none() | st.booleans() | st.integers(-(2**63), 2**64 - 1) | st.floats() | st.text()
values = st.recursive(
    scalars, lambda inner: st.lists(inner) | st.dictionaries(st.text(), inner), max_leaves=4
)
maps = st.builds(
    lambda type, fields: {"type": type, "id": 1} | fields,
    st.sampled_from(TYPES),
    st.dictionaries(st.sampled_from(FIELDS), values),
)


@settings(max_examples=600)
@given(
    st.binary() | st.text() | maps.map(msgpack.packb) | maps.map(json.dumps),
    st.integers(0, 200),
    st.binary(max_size=2),
)
def test_any_frame_is_a_request_or_a_coded_error(frame, cut, noise):
    damaged = (
        frame[:cut] + (noise if isinstance(frame, bytes) else noise.decode("latin-1")) + frame[cut + 1 :]
    )
    for data in (frame, damaged):
        try:
            assert isinstance(decode_request(data), Request)
        except BadRequest as refusal:
            assert str(refusal).encode()


@pytest.mark.parametrize(
    ("frame", "request_id", "words"),
    [
        (b"\xc1", None, "MessagePack"),
        (b"", None, "MessagePack"),
        (b"\x83\xa4type\xa4ping\xa2id\x01\xa1x" + b"\x91" * 15000 + b"\x01", None, "MessagePack"),
        ("{", None, "JSON"),
        ("[]", None, "map"),
        ('{"type": "hello", "id": true}', None, "`id`"),
        ('{"type": "hello", "id": 1e400}', None, ""),
        ('{"type": "shuffle", "id": 7}', 7, "unknown request type"),
        ('{"id": 7}', 7, "`type`"),
        ('{"type": "move", "id": 7, "game": "g", "seq": 1}', 7, "`move`"),
        ('{"type": "watch", "id": 7, "game": "g", "after": -1}', 7, "`after`"),
        ('{"type": "rename", "id": 7, "name": "\\ud800"}', 7, "half a character"),
        (b"\x83\xa4type\xa6rename\xa2id\x07\xa4name\xa1\xff", 7, "UTF-8"),
    ],
    ids=lambda value: repr(value)[:30],
)
async def test_an_unreadable_frame_leaves_the_socket_usable(node, frame, request_id, words):
    wire = await node.connect()
    await (wire.socket.send_bytes if isinstance(frame, bytes) else wire.socket.send_str)(frame)
    await wire.ok("ping", some_future_field=[1])
    refusal = wire.messages[0]
    assert (refusal["code"], refusal["id"]) == ("bad_request", request_id)
    assert words in refusal["message"]
    assert type(wire.frames[1]) is type(frame)


async def test_odd_values_in_any_field_get_a_coded_answer(node):
    player = await node.player()
    view = await player.new()
    race = (await player.ok("race.new", variant=KLEINE, deal="1"))["race"]["id"]
    sound = {
        "game": view["id"],
        "race": race,
        "seq": 1,
        "move": "t1-t1",
        "variant": KLEINE,
        "name": "A",
        "deal": "1",
        "token": player.token,
    }
    odd = [
        "",
        "\x00",
        "{x}",
        "9" * 5000,
        "٢٠٣٠-٠١-١٥",
        "0000-00-00",
        "9999-12-31",
        0,
        2**63 - 1,
        2**64 - 1,
        -1,
        None,
    ]
    for request in REPLIES:
        if request is Forget:  # An odd name has been taken by now, and would confirm it.
            await player.ok("rename", name="Not to be deleted")
        for field in set(request.__struct_fields__) - {"id"}:
            for value in odd:
                reply = await player.ask(tag_of(request), **sound | {field: value})
                assert reply["type"] == "ok" or reply["code"] in HTTP_STATUS.keys() - {
                    "internal",
                    "unavailable",
                }


async def test_a_frame_may_have_16_kib_and_no_more(node):
    wire = await node.connect()
    await wire.socket.send_str('{"type": "ping", "id": 0}'.ljust(16384))
    await eventually(lambda: wire.messages)
    await wire.socket.send_str(" " * 16385)
    await wire.reader
    assert (wire.messages[0]["type"], wire.socket.close_code) == ("ok", 1009)


async def test_a_connection_watches_a_hundred_games(node):
    player = await node.player()
    games = [(await player.new())["id"] for _ in range(100)]
    assert await player.error("new", variant=KLEINE) == "limit"
    await node.service.delivery.drained()
    assert len(await node.service.histories(player.player["id"]).open_games(0, 200, node.clock())) == 100
    await player.ok("watch", game=games[0])
    await player.command("resign", games[0])
    await player.new()


async def test_requests_come_in_bursts_of_500(start_node):
    wire = await (await start_node(rate_limits=True)).connect()
    replies = await asyncio.gather(*[await wire.send("ping") for _ in range(2000)])
    assert {reply["type"] for reply in replies[:500]} == {"ok"}
    refused = [reply for reply in replies if reply["type"] == "error"]
    assert refused and all(r["code"] == "rate_limited" and 0 < r["retry_after"] < 0.03 for r in refused)


async def test_an_address_is_bounded_whatever_it_says_it_forwards(start_node, monkeypatch):
    for what in ("players", "games", "races"):
        monkeypatch.setitem(limits.PER_ADDRESS, what, (0.001, 2))
        monkeypatch.setitem(limits.PER_PLAYER, what, (0.001, 0))
    monkeypatch.setattr(limits, "CONNECTIONS_PER_ADDRESS", 2)

    async def connect(node, forwarded):
        return await node.connect(headers={"X-Forwarded-For": forwarded})

    direct = await start_node(rate_limits=True, trusted_proxies=("none",))
    wire = await connect(direct, "192.0.2.1")
    for request in ("hello", "new", "race.new"):
        codes = [(await wire.ask(request, variant=KLEINE, deal="1")).get("code") for _ in range(3)]
        assert codes == [None, None, "rate_limited"]
    assert await (await connect(direct, "192.0.2.2")).error("hello") == "rate_limited"
    with pytest.raises(aiohttp.WSServerHandshakeError) as refusal:
        await direct.connect()
    assert refusal.value.status == 429


async def test_pages_of_other_sites_connect_only_if_listed(start_node):
    node = await start_node(allowed_origins=("https://club.example/",))
    for origin in (node.url, "https://club.example"):
        await (await node.connect(origin=origin)).ok("ping")
    for origin in ("https://other.example", "null", "http://127.0.0.1:1", "http://["):
        with pytest.raises(aiohttp.WSServerHandshakeError) as refusal:
            await node.connect(origin=origin)
        assert refusal.value.status == 403
    for origin, allowed in (
        ("https://club.example", "https://club.example"),
        ("https://other.example", None),
    ):
        async with node.http.options(f"{node.url}/v1/daily", headers={"Origin": origin}) as response:
            assert response.headers.get("Access-Control-Allow-Origin") == allowed


async def test_a_silent_peer_is_dropped_and_one_that_answers_pings_is_not(start_node):
    node = await start_node(silence_seconds=1.5)
    answering, silent = await node.connect(), await node.http.ws_connect(f"{node.url}/v1/ws", autoping=False)
    assert [frame.type async for frame in silent][:1] == [aiohttp.WSMsgType.PING]
    await answering.ok("ping")
    assert node.node.dropped == {"silent": 1}


async def test_a_connection_that_never_sends_a_request_is_closed(start_node):
    node = await start_node(silence_seconds=0.6)
    for opening in (b"", b"GET /healthz HTTP/1.1\r\nHo"):
        reader, writer = await asyncio.open_connection("127.0.0.1", node.port)
        writer.write(opening)
        assert await asyncio.wait_for(reader.read(), 10) == b""
        writer.close()


async def test_a_spectator_who_stops_reading_is_dropped_and_slows_no_one(node, monkeypatch):
    monkeypatch.setattr("napoleon.server.peer.MAX_UNSENT_BYTES", 20_000)
    player, stalled, attentive = await node.player(), await node.connect(), await node.connect()
    game = (await player.new())["id"]
    for spectator in (stalled, attentive):
        await spectator.ok("watch", game=game)
    transport = node.http.connector.transport_of(stalled.socket)
    transport.get_extra_info("socket").setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 1024)
    transport.pause_reading()
    for session in node.node.sessions:
        session._transport.get_extra_info("socket").setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, 4096)
    while not node.node.dropped:
        await player.play(game, OPENING[0], "undo")
    transport.abort()
    await eventually(lambda: attentive.seq[game] == player.seq[game])
    assert (node.node.dropped, len(node.node.sessions)) == ({"slow": 1}, 2)
    assert 'napoleon_dropped_peers_total{reason="slow"} 1.0' in await node.get("/metrics")


async def test_games_and_sockets_that_have_gone_are_let_go(node, monkeypatch):
    monkeypatch.setattr("napoleon.eventlog.repository.CACHED_STREAMS", 5)
    for number in range(30):
        player, spectator = await node.player(), await node.connect()
        game = (await player.new())["id"]
        await spectator.ok("watch", game=game)
        await spectator.ok("lobby.watch")
        await player.ok("race.new", variant=KLEINE, deal="1")
        await player.ok("daily.watch", variant=KLEINE)
        if number % 2:
            await player.command("resign", game)
        await player.close()
        await spectator.close()

    def let_go():
        gc.collect()
        held = gc.get_objects()
        kinds = [
            o._aggregate
            for o in held
            if type(o) is Stream and o._environment is node.service.registry.environment
        ]
        return max(map(kinds.count, kinds)) <= 5 and not any(
            type(o) is Session and o._dispatcher is node.node.dispatcher for o in held
        )

    await eventually(let_go)
    assert not node.service.store.subscriptions.confirmed


@pytest.mark.parametrize("ending", ["closed", "cut", "oversized", "dropped"])
async def test_a_socket_is_freed_without_the_collector(node, ending):
    def held():
        return [o for o in gc.get_objects() if type(o) is aiohttp.web.WebSocketResponse]

    gc.collect()
    gc.disable()
    try:
        player = await node.player()
        await player.new()
        own = {id(session._socket) for session in node.node.sessions}
        assert own & set(map(id, held()))
        if ending == "closed":
            await player.close()
        elif ending == "cut":
            node.http.connector.transport_of(player.socket).abort()
        elif ending == "oversized":
            await player.socket.send_bytes(bytes(100_000))
        else:
            next(iter(node.node.sessions)).drop("silent")
        await eventually(lambda: not own & set(map(id, held())))
    finally:
        gc.enable()


@pytest.mark.parametrize(
    ("path", "status"),
    [
        ("/v1/nothing", 404),
        ("/v1/games/nothing", 404),
        ("/v1/games?limit=-1", 400),
        ("/v1/games?offset=x", 400),
        ("/v1/daily/klondike/today", 404),
        ("/v1/daily/master/2030-02-30", 400),
        ("/v1/daily/master/0001-01-01", 404),
        ("/v1/daily/master/today?bots=perhaps", 400),
        ("/v1/ws", 400),
    ],
)
async def test_routes_refuse_in_json(node, path, status):
    body = await node.get(path, status=status)
    assert HTTP_STATUS[body["code"]] == status and body["message"]


async def test_unreadable_frames_count_as_requests(start_node):
    wire = await (await start_node(rate_limits=True)).connect()
    replies = await asyncio.gather(*[await wire.send("shuffle") for _ in range(2000)])
    assert {reply["code"] for reply in replies} == {"bad_request", "rate_limited"}
