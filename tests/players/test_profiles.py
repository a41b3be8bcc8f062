"""Following a player, and leaving untouched deals out."""

import pytest

from napoleon.games.views import summary
from napoleon.profiles.history import History, StoredSummary
from tests.support.games import KLEINE, OPENING
from tests.support.waiting import eventually


def ids(summaries):
    return [game["id"] for game in summaries]


async def test_every_page_of_touched_games_is_full_and_the_plain_answer_stays(node, clock):
    player, touched = await node.player(), {"resumable": [], "history": []}
    for number, pattern in enumerate("..x.xx...x.x..xx.x.."):
        clock.advance(1)
        game = (await player.new())["id"]
        if pattern == "x":
            await player.play(game, OPENING[0])
            touched["history" if number % 2 else "resumable"].insert(0, game)
        if number % 2:
            await player.command("resign", game)
    path = f"/v1/players/{player.player['id']}"
    assert (await node.get(path))["statistics"][KLEINE]["played"] == 20
    for offset in range(7):
        profile = await node.get(f"{path}?touched=true&limit=2&offset={offset}")
        assert profile["statistics"][KLEINE]["played"] == 8
        for name, games in touched.items():
            assert ids(profile[name]) == games[offset : offset + 2]


async def test_untouched_deals_that_the_first_release_stored_are_left_out_too(node):
    player = await node.player()
    state = await node.service.games.get((await player.new())["id"])
    await node.service.registry.drained()
    history = History(node.service.database, player.player["id"])
    await node.service.database.call("DEL", history._index._items, history._index._terms)
    await history.record(StoredSummary(**summary(state)), 1, voided=False, untouched=False)
    profile = await node.get(f"/v1/players/{player.player['id']}?touched=true")
    assert (profile["resumable"], profile["statistics"]) == ([], {})


async def test_one_players_deals_do_not_push_others_off_the_distinct_list(node, clock):
    quiet, busy = await node.player(), await node.player()
    played = []
    for player in (quiet, busy, busy):
        clock.advance(1)
        played.append((await player.new())["id"])
        await player.play(played[-1], OPENING[0])
    for _ in range(120):
        await busy.ok("unwatch", game=(await busy.new())["id"])
    assert len((await node.get("/v1/games"))["games"]) == 50
    assert ids((await node.get("/v1/games?distinct=true"))["games"]) == [played[2], played[0]]
    assert ids((await quiet.ok("lobby.watch", distinct=True))["games"]) == [played[2], played[0]]


@pytest.mark.also_on_cluster
async def test_a_follower_on_another_node_hears_of_games_and_renames(start_node, storage):
    here, there = await start_node(), await start_node()
    player, follower = await here.player(), await there.connect()
    assert (await follower.ok("player.watch", player=player.player["id"]))["revision"] == 1
    await eventually(lambda: there.service.store.subscriptions.confirmed)

    def heard():
        return [(p["player"]["name"], p["revision"]) for p in follower.pushes if p["type"] == "player"]

    await player.new()
    await eventually(lambda: heard() == [(player.player["name"], 1)])
    await player.ok("rename", name="Ney")
    await eventually(lambda: heard()[-1] == ("Ney", 2))
    assert (await follower.request("player.watch", player="nobody"))["code"] == "not_found"
