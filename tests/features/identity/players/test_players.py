from tests.support.games import KLEINE, OPENING, winning_line
from tests.support.waiting import eventually


async def test_a_token_carries_the_identity_and_is_stored_only_as_a_hash(node, storage):
    first = await node.player(bot=True)
    await first.ok("rename", name="Ada")
    second = await node.player(token=f" {first.token}\n")
    assert second.player == {"id": first.player["id"], "name": "Ada", "bot": True, "house": False}

    secret = first.token.partition(".")[2].encode()
    streams = list(storage.client.scan_iter(_type="stream"))
    assert streams and all(secret not in repr((key, storage.client.xrange(key))).encode() for key in streams)
    for wrong in (first.token[:-1], "", first.player["id"], "a.b", "\N{PLAYING CARD BACK}"):
        assert await second.error("hello", token=wrong) == "unauthorized"
    second.token = "wrong"
    await node.get("/v1/daily", second, status=401)


async def test_an_invite_is_needed_only_to_join(start_node):
    node = await start_node(invite="Élba 1814")
    wire = await node.connect()
    assert await wire.error("hello") == await wire.error("hello", invite="elba") == "unauthorized"
    await wire.hello(invite="Élba 1814 ")
    await node.player(token=wire.token)
    assert (await node.get("/v1/info"))["invite_required"] is True


async def test_a_ban_or_a_new_token_closes_open_sockets_on_every_node(start_node):
    here, there = await start_node(), await start_node()
    banned, careless, bystander = [await there.player() for _ in range(3)]
    await here.service.players.ban(banned.player["id"])
    token = await here.service.players.replace_token(careless.player["id"])
    await eventually(lambda: banned.reader.done() and careless.reader.done())
    assert (banned.socket.close_code, careless.socket.close_code) == (1008, 1008)

    assert await bystander.error("hello", token=banned.token) == "forbidden"
    assert await bystander.error("hello", token=careless.token) == "unauthorized"
    assert (await there.player(token=token)).player == careless.player
    await here.service.players.ban(banned.player["id"], banned=False)
    await there.player(token=banned.token)


async def test_statistics_keep_hinted_games_apart(node, clock):
    clock.set("2030-01-15T12:00Z")
    player, line = await node.player(), winning_line()

    async def win(seconds, *detour, hint=False):
        game = (await player.new(deal="1"))["id"]
        if hint:
            await player.command("hint", game)
        clock.advance(seconds)
        await player.play(game, *detour, *line)
        return game

    games = [await win(90), await win(60, line[0], "undo"), await win(10, hint=True)]
    resigned, left_open = (await player.new())["id"], (await player.new())["id"]
    clock.advance(1)
    await player.play(resigned, OPENING[0])
    await player.command("resign", resigned)
    await player.play(left_open, *OPENING)

    profile = await node.get(f"/v1/players/{player.player['id']}")
    hinted = {"played": 1, "won": 1, "fewest_moves": len(line), "best_ms": 10_000}
    assert profile["statistics"] == {
        KLEINE: {"played": 4, "won": 2, "fewest_moves": len(line), "best_ms": 60_000, "hinted": hinted}
    }
    assert [(game["id"], game["home"]) for game in profile["resumable"]] == [(left_open, 7)]
    assert [game["id"] for game in profile["history"]] == [resigned, *games[::-1]]
    page = await node.get(f"/v1/players/{player.player['id']}?offset=1&limit=1")
    assert [(game["id"], game["hinted"]) for game in page["history"]] == [(games[2], True)]
    await node.get("/v1/players/nobody", status=404)
