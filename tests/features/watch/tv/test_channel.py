"""What TV picks, for whom, and when it moves on."""

import pytest

from napoleon.features.watch.tv import guide
from napoleon.features.watch.tv.channel import Channel
from napoleon.features.watch.tv.selection import DWELL_MS, HOLD_MS, STALLED_MS
from tests.support.games import KLEINE, OPENING, plant_daily, winning_line
from tests.support.waiting import eventually


async def on_air(node, viewer):
    """What the viewer has been told, after a round of its channel."""
    await node.service.delivery.drained()
    for topic in {topic for session in node.service.sessions for topic in session.topics.values()}:
        if isinstance(topic, Channel):
            await topic.refresh()
    await viewer.ok("ping")
    last = next(message for message in reversed(viewer.messages) if "replay" in message)
    return last["game"], last["replay"]


async def playing(node, *moves, deal="12196", player=None):
    player = player or await node.player()
    game = (await player.new(deal=deal))["id"]
    await player.play(game, *moves)
    return player, game


async def tune(node, viewer=None, **channel):
    await node.service.delivery.drained()
    viewer = viewer or await node.connect()
    await viewer.ok("tv.watch", **channel)
    return viewer


@pytest.mark.also_on_cluster
async def test_tv_stays_with_a_game_holds_its_finish_and_then_replays_wins(start_node, clock):
    node, other, line = await start_node(), await start_node(), winning_line()
    clock.set(clock())
    viewer = await tune(other)
    assert await on_air(other, viewer) == (None, False)
    slow, first = await playing(node, OPENING[0])
    await eventually(lambda: viewer.pushes("tv"))
    assert await on_air(other, viewer) == (first, False)

    await playing(node, *OPENING)
    clock.advance(DWELL_MS / 1000)
    assert await on_air(other, viewer) == (first, False), "a slightly better game does not take over"
    assert await on_air(other, await tune(other)) == (first, False), "a newcomer joins the others"
    late = await tune(other, variant=KLEINE)
    joined, _ = await on_air(other, late)
    winner, second = await playing(node, *line[:-1], deal="1")
    await node.service.delivery.drained()
    assert await on_air(other, viewer) == (second, False)
    assert await on_air(other, late) == (joined, False), "not even a far better one, at first"
    assert await on_air(other, await tune(other, variant="master")) == (None, False)

    await winner.play(second, line[-1])
    await slow.play(first, *OPENING[1:], "undo", OPENING[2])
    clock.advance(HOLD_MS / 1000 - 0.001)
    assert await on_air(other, viewer) == (second, False)
    clock.advance(0.001)
    assert await on_air(other, viewer) == (first, False)

    _, third = await playing(node, *line, deal="1")
    await node.service.delivery.drained()
    clock.advance(STALLED_MS / 1000)
    for win in (third, second, third):
        assert await on_air(other, viewer) == (win, True)
        clock.advance(len(line) * viewer.pushes("tv")[-1]["step_ms"] / 1000)
        assert await on_air(other, viewer) == (win, True)
        clock.advance(HOLD_MS / 1000 + 2)
    await slow.play(first, "undo")
    await node.service.games.commands.live.renew()
    assert await on_air(other, viewer) == (first, False)
    assert [push["game"] for push in viewer.pushes("tv")] == [
        first,
        second,
        first,
        third,
        second,
        third,
        first,
    ]

    await viewer.ok("tv.unwatch")
    await slow.command("resign", first)
    clock.advance(HOLD_MS / 1000)
    assert await on_air(other, viewer) == (first, False)
    assert await viewer.error("tv.watch", variant="poker") == "bad_request"
    assert await viewer.error("tv.watch", player="nobody") == "not_found"


async def test_a_stalled_game_gives_way_at_once_to_one_that_is_being_played(node, clock):
    _, stalled = await playing(node, *OPENING)
    clock.advance(STALLED_MS / 1000)
    viewer = await tune(node)
    assert await on_air(node, viewer) == (stalled, False)
    _, played = await playing(node, OPENING[0])
    assert await on_air(node, viewer) == (played, False)


async def test_tv_shows_a_contest_only_to_those_who_may_see_it(node, clock):
    await plant_daily(node, number=1)
    player, finished, host, guest = [await node.player() for _ in range(4)]
    await finished.ok("preferences", unlisted=True)  # So that TV does not replay this win.
    await finished.play((await finished.ok("daily", variant=KLEINE))["view"]["id"], *winning_line())
    attempt = (await player.ok("daily", variant=KLEINE))["view"]["id"]
    await player.play(attempt, *winning_line()[:-1])
    stranger, _ = await tune(node), await tune(node, finished)
    assert await on_air(node, stranger) == (None, False)
    assert await on_air(node, finished) == (attempt, False)
    await player.play(attempt, winning_line()[-1])
    clock.advance(HOLD_MS / 1000)
    assert await on_air(node, finished) == (attempt, True)
    assert await on_air(node, stranger) == (None, False)

    for terms in ({"private": True}, {}):
        race = (await host.ok("race.new", variant=KLEINE, deal="12196", exhibition=True, **terms))["race"][
            "id"
        ]
        await guest.ok("race.join", race=race)
        await host.ok("race.start", race=race)
        clock.advance(5)
        await node.tick()
        game = (await node.get(f"/v1/races/{race}"))["entrants"][0]["game"]
        follower = await tune(node, player=host.player["id"])
        assert await on_air(node, follower) == (None if terms else game, False)
        assert bool((await on_air(node, stranger))[0]) == (not terms)
    assert await on_air(node, await tune(node, guest, player=host.player["id"])) == (None, False)


async def test_veiled_wins_do_not_crowd_out_those_that_anyone_may_see(node, clock, monkeypatch):
    monkeypatch.setattr(guide, "_WINS", 1)
    await plant_daily(node, number=1)
    player, casual = await playing(node, *winning_line(), deal="1")
    clock.advance(1)
    attempt = (await player.ok("daily", variant=KLEINE))["view"]["id"]
    await player.play(attempt, *winning_line())
    assert await on_air(node, await tune(node)) == (casual, True)
    assert await on_air(node, await tune(node, player)) == (attempt, True)


async def test_a_guests_channel_has_their_table_unless_they_are_unlisted(node):
    (owner, game), guest = await playing(node, OPENING[0]), await node.player()
    await guest.ok("table.join", game=game, code=(await owner.ok("table.open", game=game))["code"])
    follower = await tune(node, player=guest.player["id"])
    assert await on_air(node, follower) == (game, False)
    await guest.ok("preferences", unlisted=True)
    assert await on_air(node, follower) == (None, False)


async def test_tv_follows_one_player_until_they_ask_to_be_unlisted(start_node, clock):
    node, other = await start_node(), await start_node()
    clock.set(clock())
    _, listed = await playing(node, OPENING[0])
    clock.advance(1)
    player, first = await playing(node, *OPENING)
    follower, viewer = await tune(node, player=player.player["id"]), await tune(node)
    assert await on_air(node, follower) == await on_air(node, viewer) == (first, False)
    clock.advance(1)
    _, second = await playing(node, player=player)
    assert await on_air(node, follower) == (second, False)
    clock.advance(1)
    await player.play(first, "undo")
    assert await on_air(node, follower) == (second, False), "taking turns at two games is not followed"
    await player.command("resign", second)
    clock.advance(HOLD_MS / 1000)
    assert await on_air(node, follower) == (first, False)

    elsewhere = await other.player(token=player.token)
    assert (await elsewhere.ok("preferences", unlisted=True))["unlisted"] is True
    assert (await player.ok("preferences"))["unlisted"] is True
    assert await on_air(node, follower) == (None, False)
    assert await on_air(node, viewer) == (listed, False)
    for query, expected in {"limit=1": [listed], "offset=1": []}.items():
        assert [game["id"] for game in (await node.get(f"/v1/games?{query}"))["games"]] == expected
    assert len((await viewer.ok("lobby.watch"))["games"]) == 1
    assert (await viewer.ok("watch", game=first))["view"]["piles"], "a link still works"
    assert await viewer.error("preferences", unlisted=True) == "unauthorized"

    await player.ok("preferences", unlisted=False)
    assert await on_air(node, follower) == (first, False)
    assert len((await node.get("/v1/games"))["games"]) == 2
    await node.service.players.ban(player.player["id"])
    assert await on_air(node, follower) == (None, False)
