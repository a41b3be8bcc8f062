import asyncio

import pytest

from napoleon.client import Unauthorized, connect
from napoleon.features.identity.players.invites import invite_id


async def test_an_invite_admits_one_player_on_any_node(start_node):
    nodes = [await start_node(invite_only=True) for _ in range(2)]
    assert (await nodes[0].get("/v1/info"))["invite_required"] is True
    code, other = [await nodes[0].service.admission.issue() for _ in range(2)]
    wires = [await node.connect() for node in nodes * 3]
    for wrong in (None, "", "elba", invite_id(code)):
        assert await wires[0].error("hello", invite=wrong) == "unauthorized"

    replies = await asyncio.gather(*(wire.ask("hello", invite=f" {code.upper()} ") for wire in wires))
    assert sorted(reply.get("code", "ok") for reply in replies) == ["ok"] + ["unauthorized"] * 5
    await nodes[1].player(token=next(reply["token"] for reply in replies if "token" in reply))
    assert "has been used" in (await wires[0].ask("hello", invite=code, bot=True))["message"]

    async with connect(nodes[1].url, invite=other) as client:
        for session in list(nodes[1].node.sessions):
            session.abort()
        await client.rename("Back again")  # It reconnects by its token, not by the spent code.
    with pytest.raises(Unauthorized, match="has been used"):
        async with connect(nodes[0].url, invite=other):
            pass


async def test_a_code_is_taken_as_its_whole_link_and_in_full_width_letters(start_node):
    node = await start_node(invite="st helena")

    def wide(code):
        return "".join(chr(ord(letter) + 0xFEE0) for letter in code)

    await node.player(invite=f"{node.url}/?invite=st%20helena")
    await node.player(invite=f" <{node.url}/daily?invite={await node.service.admission.issue()}> ")
    player = await node.player(invite=wide(await node.service.admission.issue()))
    for typed in (lambda offer: wide(offer["code"]), lambda offer: offer["link"]):
        offer = await player.ok("pair.new", site=node.url)
        assert (await node.player(pair=typed(offer))).player == player.player


async def test_without_bots_only_an_invited_one_gets_in(start_node):
    earlier = await (await start_node()).player(bot=True)
    node = await start_node(bots=False, invite="elba")
    assert (await node.get("/v1/info"))["bots"] is False
    for_a_person, for_a_bot = [await node.service.admission.issue(bot=bot) for bot in (False, True)]
    wire = await node.connect()
    for hello in ({"invite": "elba"}, {"invite": for_a_person}, {"token": earlier.token}):
        assert await wire.error("hello", bot=True, **hello) == "forbidden"
    assert not (await node.player(invite=for_a_person)).player["bot"]
    assert not (await node.player(invite="elba")).player["bot"]
    invited = await node.player(invite=for_a_bot)
    assert (await node.player(token=invited.token)).player["bot"]


async def test_a_key_repeats_a_hello_only_for_its_holder_and_while_the_token_works(node):
    invite, key, wire = await node.service.admission.issue(), "k" * 16, await node.connect()
    invited = await wire.ok("hello", invite=invite, key=key)
    assert (await wire.ok("hello", invite=invite, key=key))["token"] == invited["token"]
    assert await wire.error("hello", invite=invite, key="x" * 16) == "unauthorized"
    assert await wire.error("hello", key="guessable") == "bad_request"
    guest = await wire.ok("hello", key=key)
    await node.service.players.replace_token(guest["player"]["id"])
    assert (await node.player(key=key)).player["id"] != guest["player"]["id"]
