"""Games of private races, and of players who are not listed, are in no public list."""

import base64

import pytest

from napoleon.features.compete.results.index import ResultsIndex
from tests.support.games import KLEINE, OPENING, plant_daily, winning_line
from tests.support.streams import as_format_2


async def end_game(wire, **fields):
    game = (await wire.new(**fields))["id"]
    await wire.play(game, OPENING[0])
    await wire.command("resign", game)
    return game


async def shown(node, games, *players, viewer=None):
    """Those of the games that some list names, or holds in a cursor."""
    await node.tick()
    paths = ["games", "games?distinct=true", "results", "export", f"daily/{KLEINE}/today"]
    onlooker = await node.connect()
    bodies = [await onlooker.ok("lobby.watch"), await onlooker.ok("tv.watch")]
    for id_ in (wire.player["id"] for wire in players):
        paths += [f"players/{id_}", f"players/{id_}/challengers", f"export?player={id_}"]
        bodies.append(await onlooker.ok("tv.watch", player=id_))
    text = str(bodies + [await node.get(f"/v1/{path}", viewer) for path in paths])
    return {game for game in games if game in text or base64.b32decode(game.upper()).hex() in text}


async def totals(node, player, viewer=None):
    paths = ("/v1/export", f"/v1/export?player={player.player['id']}")
    return [(await node.get(path, viewer))["total"] for path in paths]


async def private_race(node, host, rival):
    """The host's game, which is won, and the rival's, which goes on."""
    race = (await host.ok("race.new", variant=KLEINE, deal="1", private=True))["race"]["id"]
    await rival.ok("race.join", race=race)
    await host.ok("race.start", race=race)
    node.clock.advance(5)
    await node.tick()
    games = {each["player"]["id"]: each["game"] for each in (await node.get(f"/v1/races/{race}"))["entrants"]}
    won = games[host.player["id"]]
    await host.ok("watch", game=won)
    await host.play(won, *winning_line())
    return won, games[rival.player["id"]]


async def test_a_private_races_games_are_listed_for_their_own_players_alone(node):
    ada, bea = await node.player(), await node.player()
    casual = await end_game(ada)
    won, playing = await private_race(node, ada, bea)
    games = casual, won, playing
    assert await shown(node, games, ada, bea) == {casual}
    assert await shown(node, games, ada, bea, viewer=ada) == {casual, won}
    assert await shown(node, games, ada, bea, viewer=bea) == {casual, playing}
    assert (await totals(node, ada), await totals(node, ada, ada)) == ([1, 1], [1, 2])
    own = await node.get(f"/v1/players/{ada.player['id']}?offset=1", ada)
    assert ([game["id"] for game in own["history"]], own["best_games"]) == ([casual], {KLEINE: won})


async def test_an_upgrade_withdraws_what_format_2_listed(start_node, storage):
    node = await start_node()
    ada, bea = await node.player(), await node.player()
    await end_game(ada)
    won, _ = await private_race(node, ada, bea)
    await node.tick()
    at = (await node.get(f"/v1/games/{won}"))["at"]
    await ResultsIndex(node.service.delivery.projections["results"].views).add(won, at)
    await node.stop()
    as_format_2(storage)

    node = await start_node()
    assert (await totals(node, ada), await totals(node, ada, ada)) == ([1, 1], [1, 2])
    assert not await shown(node, [won], ada)


@pytest.mark.also_on_cluster
@pytest.mark.parametrize("how", ["unlisted", "banned"])
async def test_a_players_games_leave_the_lists_and_come_back(node, how):
    await plant_daily(node)
    ada, bea = await node.player(), await node.player()

    async def hide(hidden):
        if how == "banned":
            await node.service.players.ban(ada.player["id"], banned=hidden)
        else:
            await ada.ok("preferences", unlisted=hidden)

    ghost = await end_game(bea)
    listed_challenge = await end_game(bea, ghost=ghost)
    node.clock.advance(1)
    challenge = await end_game(ada, ghost=ghost)
    table = (await ada.new())["id"]
    await bea.ok("table.join", game=table, code=(await ada.ok("table.open", game=table))["code"])
    await ada.ok("watch", game=table)
    await ada.command("resign", table)
    games = {challenge, table, (await ada.ok("daily", variant=KLEINE))["view"]["id"]}
    assert await shown(node, games, ada, bea) == games
    at_hers = (await node.get("/v1/results"))["cursor"]

    await hide(True)
    assert not await shown(node, games, ada, bea)
    assert await totals(node, ada) == [2, 0]
    [row] = (await node.get(f"/v1/games/{ghost}/challengers?limit=1", bea))["challenges"]
    assert row["challenger"]["game"]["id"] == listed_challenge
    if how == "unlisted":
        assert await shown(node, games, ada, viewer=ada) == games
        assert await totals(node, ada, ada) == [2, 2]
    node.clock.advance(1)
    later = await end_game(bea)
    page = await node.get(f"/v1/results?after={at_hers}")
    assert [game["id"] for game in page["results"]] == [later]

    await hide(False)
    assert await shown(node, games, ada, bea) == games
    page = await node.get(f"/v1/results?after={page['cursor']}")
    assert {game["id"] for game in page["results"]} == {challenge, table}
