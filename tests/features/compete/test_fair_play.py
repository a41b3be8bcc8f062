import json
import re

import pytest

from napoleon.rules import VARIANTS, deal, legal_moves
from tests.support.games import KLEINE, plant_daily, winning_line
from tests.support.waiting import eventually

pytestmark = pytest.mark.also_on_cluster
SQUARE, NUMBER = "napoleons-square", 31415926535897932384
SECRETS = re.compile(rf'"[A2-9TJQK][CSHD]"|\b([trcf]\d+|stock|waste)-([trcf]\d+|waste)|{NUMBER}')


async def begin(mode, node, player, rival):
    """The ids of the player's game, and of the race if it is one."""
    if mode == "daily":
        await plant_daily(node, SQUARE, NUMBER, line=["t1-t2"])
        await rival.ok("daily", variant=SQUARE)
        return (await player.ok("daily", variant=SQUARE))["view"]["id"], "none"
    race = (await player.ok("race.new", variant=SQUARE, deal=str(NUMBER)))["race"]["id"]
    await rival.ok("race.join", race=race)
    await player.ok("race.start", race=race)
    node.clock.advance(5)
    await node.tick()
    game = (await node.get(f"/v1/races/{race}"))["entrants"][0]["game"]
    await player.ok("watch", game=game)
    return game, race


@pytest.mark.parametrize("mode", ["daily", "race"])
async def test_a_veiled_viewer_learns_no_card_move_or_deal(start_node, mode):
    node, other = await start_node(), await start_node()
    player, rival = await node.player(), await other.player()
    game, race = await begin(mode, node, player, rival)
    # A second connection of the rival, so that its own board is not among its frames.
    viewers = [await other.connect(), await node.player(), await other.player(token=rival.token)]
    bodies = []

    async def ask_everything():
        for viewer in viewers:
            await viewer.ask("watch", game=game, after=0)
            await viewer.ask("watch", game=game, after=99)
            await viewer.ask("race.watch", race=race)
            await viewer.ask("lobby.watch")
            await viewer.ask("react", game=game, reaction="wow")
            for channel in ({}, {"variant": SQUARE}, {"player": player.player["id"]}):
                assert (await viewer.ok("tv.watch", **channel))["game"] != game
            shown = ("tv", f"tv/{player.player['id']}", f"game/{game}", f"race/{race}", f"daily/{SQUARE}")
            bodies.extend(
                [await other.get(f"{kind}/{what}") for kind in ("", "/embed", "/projector") for what in shown]
            )
            await viewer.ask("daily.watch", variant=SQUARE)
            for request in ("table.open", "table.join", "table.leave", "table.watch", "table.hold"):
                assert await viewer.error(request, game=game, code="")
            assert await viewer.error("new", variant=SQUARE, ghost=game)
            assert await viewer.error("new", variant=SQUARE, origin={"game": game, "seq": 1})
            for path in (f"/table/{game}", f"/challenge/{game}", f"/v1/games/{game}/challenge?ghost={game}"):
                bodies.append(await other.get(path))
            for request in ("move", "undo", "collect", "hint", "rewind", "stuck"):
                assert await viewer.error(request, game=game, seq=1, move="t1-t2", key="first")
            for route in other.service.api.routes:
                for id_ in (game, race, player.player["id"]):
                    about_no_game = route.path.startswith(
                        ("/v1/variants", "/v1/lessons", "/v1/deals/", "/v1/puzzles/daily")
                    )
                    if route.method == "GET" and not about_no_game:
                        path = route.path.format(
                            id=id_, variant=SQUARE, date="today", season="week", period="today"
                        )
                        bodies.append(await other.get(path, viewer if viewer.token else None, status=None))

    await ask_everything()
    await player.command("move", game, move=legal_moves(deal(VARIANTS[SQUARE], NUMBER))[0], key="first")
    await player.play(game, "undo", "stock-waste")
    await player.command("collect", game)
    await eventually(lambda: all(viewer.pushes("lobby") for viewer in viewers))
    await eventually(lambda: viewers[0].pushes("reaction") and viewers[1].pushes("reaction"))
    await ask_everything()
    await player.command("resign", game)
    await eventually(lambda: all(viewer.seq[game] == player.seq[game] for viewer in viewers))
    await ask_everything()

    assert SECRETS.search(json.dumps(player.messages)), "the search would miss a leak"
    assert str(NUMBER) not in json.dumps(player.messages)
    assert not SECRETS.search(json.dumps([bodies, *(viewer.messages for viewer in viewers)]))
    for viewer in viewers:
        fields = {name for event in viewer.pushed_events(game) for name in event}
        assert fields == {"seq", "at", "kind", "home", "moves", "outcome"}
    assert not player.pushes("reaction") and not viewers[2].pushes("reaction"), "they are still competing"
    for route in ("record", "analysis"):
        await node.get(f"/v1/games/{game}/{route}", player, status=403)


@pytest.mark.parametrize("mode", ["daily", "race"])
async def test_no_hints_and_no_taking_back_a_draw(node, mode):
    player = await node.player()
    game, _ = await begin(mode, node, player, await node.player())
    await player.play(game, "stock-waste")
    assert await player.error("undo", game=game, seq=2) == "forbidden"
    assert await player.error("hint", game=game, seq=2) == "forbidden"
    assert (await player.ok("stuck", game=game))["stuck"] is False


async def test_the_veil_lifts_only_for_who_has_won_the_same_contest(node):
    await plant_daily(node, number=1)
    await plant_daily(node, "der-freie-napoleon")
    player, quitter, winner = [await node.player() for _ in range(3)]
    game = (await player.ok("daily", variant=KLEINE))["view"]["id"]
    elsewhere = (await player.ok("daily", variant="der-freie-napoleon"))["view"]["id"]

    await quitter.command("resign", (await quitter.ok("daily", variant=KLEINE))["view"]["id"])
    won = (await winner.ok("daily", variant=KLEINE))["view"]["id"]
    assert (await winner.ok("watch", game=game))["view"]["veiled"]
    await winner.play(won, *winning_line())
    await node.tick()

    for other in (game, won):
        assert (await quitter.ok("watch", game=other, after=0))["veiled"]
        assert (await node.get(f"/v1/games/{other}", quitter))["piles"] is None
    assert (await quitter.ok("tv.watch"))["game"] is None
    assert (await winner.ok("watch", game=elsewhere))["view"]["veiled"]
    view = (await winner.ok("watch", game=game))["view"]
    assert (view["veiled"], view["deal"], view["legal"]) == (False, None, None)

    await winner.hello()
    await player.play(game, winning_line()[0])
    await winner.ok("ping")
    assert winner.pushed_events(game) == []


@pytest.mark.parametrize("exhibition", [False, True])
async def test_a_racer_who_resigns_sees_boards_only_in_an_exhibition(node, exhibition):
    host, rival = await node.player(), await node.player()
    race = (await host.ok("race.new", variant=KLEINE, deal="1", exhibition=exhibition))["race"]["id"]
    await rival.ok("race.join", race=race)
    await host.ok("race.start", race=race)
    node.clock.advance(5)
    await node.tick()
    games = {each["player"]["id"]: each["game"] for each in (await node.get(f"/v1/races/{race}"))["entrants"]}
    hosts, own = games[host.player["id"]], games[rival.player["id"]]
    assert (await node.get(f"/v1/games/{hosts}", rival))["veiled"]
    await rival.ok("watch", game=own)
    await rival.command("resign", own)
    assert (await node.get(f"/v1/games/{hosts}", rival))["veiled"] is not exhibition
