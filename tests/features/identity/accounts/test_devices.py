"""Pairing, signing out, and the cookie."""

import asyncio

import pytest

from napoleon.features.identity.players import pairing
from napoleon.protocol.limits import MAX_DEVICES
from tests.support.waiting import eventually

ANDROID = {"User-Agent": "Mozilla/5.0 (Android 15; Mobile; rv:140.0) Gecko/140.0 Firefox/140.0"}


async def code_of(player):
    return (await player.ok("pair.new"))["code"]


@pytest.mark.also_on_cluster
async def test_a_code_admits_one_device_for_ten_minutes_and_the_rest_can_be_signed_out(start_node, clock):
    here, there = await start_node(), await start_node(public_url="https://example.org/cards")
    first = await here.player()
    offer = await first.ok("pair.new", site="http://192.168.1.9:8080/")
    assert offer["link"] == f"http://192.168.1.9:8080/profile#pair={offer['code']}"
    assert offer["qr"][0].startswith("11111110") and len(offer["qr"]) == len(offer["qr"][0])

    typed = " " + offer["code"].lower().replace("-", " ").replace("0", "o").replace("1", "l")
    wires = [await node.connect(headers=ANDROID) for node in (here, there, here, there)]
    replies = await asyncio.gather(*(wire.ask("hello", pair=typed) for wire in wires))
    assert sorted(reply.get("code", "ok") for reply in replies) == ["ok", *["unauthorized"] * 3]
    (token,) = (reply["token"] for reply in replies if "token" in reply)
    phone = await there.player(token=token)
    assert phone.player == first.player and token != first.token
    listed = (await phone.ok("devices.list"))["devices"]
    assert [(d["name"], d["current"]) for d in listed][1:] == [("Firefox on Android", True)]

    stranger, late = await here.connect(), await phone.ok("pair.new", site="http://elsewhere")
    assert late["link"].startswith("https://example.org/cards/profile#pair=")
    timely = await code_of(first)
    clock.set(late["expires_at"] - 1)
    await here.player(pair=timely)
    clock.set(late["expires_at"])
    assert await stranger.error("hello", pair=late["code"]) == "unauthorized"

    thiefs = await code_of(first)
    assert [d["current"] for d in (await phone.ok("devices.clear"))["devices"]] == [True]
    await eventually(first.reader.done)
    assert first.socket.close_code == 1008
    for hello in ({"token": first.token}, {"pair": thiefs}, {"pair": ""}):
        assert await stranger.error("hello", **hello) == "unauthorized"
    await here.get("/v1/me/export", first, status=401)
    await phone.new()

    for _ in range(MAX_DEVICES - 1):
        await stranger.hello(pair=await code_of(phone))
    assert await phone.error("pair.new") == "limit"


async def test_a_code_needs_no_invite_and_is_none(start_node):
    node = await start_node(invite_only=True)
    first = await node.player(invite=await node.service.admission.issue())
    code = await code_of(first)
    assert await (await node.connect()).error("hello", invite=code) == "unauthorized"
    assert (await node.player(pair=code)).player == first.player


async def test_right_codes_sent_at_once_are_all_accepted_and_not_counted(start_node):
    node = await start_node(rate_limits=True)
    player = await node.player()
    club = (await player.ok("club.new", name="Class"))["club"]
    codes = [await code_of(player) for _ in range(pairing.GUESSES_AN_ADDRESS + 10)]
    wires = [await node.connect() for _ in codes]
    await asyncio.gather(*(wire.ok("hello", pair=code) for wire, code in zip(wires, codes, strict=True)))
    for _ in range(pairing.GUESSES_AN_ADDRESS):
        assert await wires[0].error("hello", pair="AAAA-AAAA") == "unauthorized"
    await asyncio.gather(*(wire.ok("hello") for wire in wires))
    await asyncio.gather(*(wire.ok("club.join", club=club["id"], code=club["code"]) for wire in wires))


async def test_guessing_is_bounded_across_nodes(start_node, clock, monkeypatch):
    monkeypatch.setattr(pairing, "GUESSES_IN_ALL", pairing.GUESSES_AN_ADDRESS + 2)
    clock.set("2030-01-15T12:09:00+00:00")
    nodes = [await start_node(trusted_proxies=("127.0.0.1",)) for _ in range(2)]
    player = await nodes[0].player()

    async def tries(address, *codes):
        wires = [await node.connect(headers={"X-Forwarded-For": address}) for node in nodes]
        replies = await asyncio.gather(*(wires[n % 2].ask("hello", pair=c) for n, c in enumerate(codes)))
        return sorted(reply.get("code", "ok") for reply in replies)

    guesses = [f"AAAA-{n:04}" for n in range(pairing.GUESSES_AN_ADDRESS + 10)]
    assert await tries("10.0.0.1", *guesses) == ["rate_limited"] * 10 + ["unauthorized"] * 30
    code = await code_of(player)
    assert await tries("10.0.0.1", code) == ["rate_limited"]
    assert await tries("10.0.0.2", await code_of(player)) == ["ok"]
    assert await tries("10.0.0.2", *guesses[:3]) == ["rate_limited", "unauthorized", "unauthorized"]
    clock.advance(minutes=1)
    assert await tries("10.0.0.1", code) == ["ok"]


async def test_the_cookie_gives_the_token_to_the_sites_own_pages_and_does_nothing_else(start_node):
    site = "https://example.org"
    node = await start_node(public_url=f"{site}/cards", allowed_origins=("https://blog.example.org",))
    player = await node.player()

    async def post(headers, query=""):
        async with node.http.post(f"{node.url}/cards/v1/me/cookie{query}", headers=headers) as response:
            assert "Access-Control-Allow-Credentials" not in response.headers
            return response.status, (await response.json()).get("token"), response.headers.get("Set-Cookie")

    *_, kept = await post({"Origin": site, "Authorization": f"Bearer {player.token}"})
    value, *attributes = kept.split("; ")
    assert attributes == ["Max-Age=34560000", "HttpOnly", "SameSite=Strict", "Secure"]
    cookie = {"Cookie": value}
    assert await post(cookie | {"Origin": site}) == (200, player.token, None)
    linked = {"Origin": site, "Referer": f"{site}/cards/?from=/cards/embed/tv"}
    assert await post(cookie | linked) == (200, player.token, None)
    assert await post({"Origin": site, "Cookie": "napoleon=<b>"}) == (200, None, None)
    assert await post({"Origin": site, "Authorization": "Bearer wrong"}) == (401, None, None)
    assert "Max-Age=0" in (await post(cookie | {"Origin": site}, "?clear=true"))[2]
    for other in (
        {},
        {"Origin": "https://blog.example.org"},
        {"Origin": "http://["},
        {"Origin": site, "Sec-Fetch-Site": "same-site"},
        *(
            {"Origin": site, "Referer": f"{site}/cards/embed/{kind}"}
            for kind in ("tv", "game/x", "race/x", "daily/x")
        ),
    ):
        assert await post(cookie | other) == (403, None, None)

    assert (await (await node.connect(headers=cookie)).hello()).player != player.player
    async with node.http.get(f"{node.url}/v1/me/export", headers=cookie | {"Origin": site}) as response:
        assert response.status == 401
