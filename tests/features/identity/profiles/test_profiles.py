"""Following a player, and leaving untouched deals out."""

import random

import pytest
from msgspec.structs import asdict, astuple, replace

from napoleon.features.identity.profiles.summaries import StoredSummary
from napoleon.protocol.players import PlayerRef
from napoleon.protocol.profiles import PastSummary
from napoleon.runtime.ids import derived_id
from tests.support.games import KLEINE, OPENING
from tests.support.waiting import eventually


def ids(summaries):
    return [game["id"] for game in summaries]


async def test_every_page_of_touched_games_is_full(node, clock):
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
    for offset in range(7):
        profile = await node.get(f"{path}?limit=2&offset={offset}")
        assert profile["statistics"][KLEINE]["played"] == 8
        for name, games in touched.items():
            assert ids(profile[name]) == games[offset : offset + 2]


async def test_the_game_last_moved_in_leads_the_games_to_resume(node, clock):
    player, games = await node.player(), []
    for _ in range(5):
        clock.advance(1)
        games.append((await player.new())["id"])
        await player.play(games[-1], OPENING[0])
    path = f"/v1/players/{player.player['id']}?limit=2"
    for pause, game in ((1, games[0]), (3600, games[1])):
        clock.advance(pause)
        await player.play(game, OPENING[1])
        assert ids((await node.get(path))["resumable"])[0] == game
    clock.advance(hours=1)
    pages = [ids((await node.get(f"{path}&offset={offset}"))["resumable"]) for offset in (0, 2, 4)]
    assert pages[0][0] == games[1]
    assert sorted(game for page in pages for game in page) == sorted(games)


async def test_a_download_has_the_figures_of_the_profile(node):
    player = await node.player()
    games = [(await player.new())["id"] for _ in range(3)]
    await player.play(games[0], OPENING[0])
    files = await node.get("/v1/me/export", player)
    profile = await node.get(f"/v1/players/{player.player['id']}", player)
    assert files["player.json"]["statistics"] == profile["statistics"]
    assert sorted(ids(files["games.json"])) == sorted(games)


async def test_pages_and_totals_are_those_of_the_latest_versions_in_any_order_of_arrival(node):
    rng, ref, versions, latest = random.Random(1), PlayerRef("a" * 16, "Ada", False), [], []
    for number in range(150):
        day, hinted, at = (
            rng.choice([None, f"2030-01-{rng.randint(1, 28):02}"]),
            rng.random() < 0.2,
            rng.randrange(40),
        )
        id_, mode = derived_id(str(number)), "daily" if day else "casual"
        game = StoredSummary(id_, KLEINE, mode, day, None, "playing", 0, 0, False, at, at)
        steps = [game, replace(game, moves=rng.randint(1, 30), hinted=hinted, at=at + rng.randint(1, 9))]
        steps.append(replace(steps[-1], status=rng.choice(["won", "won", "resigned"])))
        steps = [*steps, replace(steps[-1], voided=True)][: rng.randint(1, 4)]
        versions += enumerate(steps, 1)
        latest.append(steps[-1])
    history = node.service.histories(ref.id)
    for seq, game in rng.sample(versions * 2, 2 * len(versions)):
        await history.record(game, seq, game.voided, untouched=not game.moves)

    async def compare():
        newest = sorted(latest, key=lambda game: (game.at, game.id), reverse=True)
        for offset in (0, 7, 45, 70, 200):
            assert (
                await history.open_games(offset, 9, node.clock())
                == [g.id for g in newest if not g.ended][offset:][:9]
            )
            ended = [PastSummary(**asdict(game), player=ref) for game in newest if game.ended]
            assert list(await history.ended_games(ref, offset, 9, node.clock())) == ended[offset:][:9]
        counted = [game for game in latest if not (game.voided or game.hinted)]
        wins = [game for game in counted if game.status == "won"]
        ms, fastest = min((game.at - game.started_at, game.id) for game in wins)
        figures = len(counted), len(wins), min(game.moves for game in wins), ms
        assert astuple((await history.statistics())[KLEINE])[:4] == figures
        assert await history.best_games([KLEINE]) == {KLEINE: fastest}
        days = {game.date for game in latest if game.date and game.status == "won" and not game.voided}
        assert set(map(str, await history.days_won())) == days
        return fastest

    for _ in range(8):
        fastest = await compare()
        place = [game.id for game in latest].index(fastest)
        latest[place] = replace(latest[place], voided=True)
        await history.record(latest[place], 3, 1, untouched=False)


async def test_one_players_deals_do_not_push_others_off_the_live_list(node, clock):
    quiet, busy = await node.player(), await node.player()
    played = []
    for player in (quiet, busy, busy):
        clock.advance(1)
        played.append((await player.new())["id"])
        await player.play(played[-1], OPENING[0])
    for _ in range(120):
        await busy.ok("unwatch", game=(await busy.new())["id"])
    assert ids((await node.get("/v1/games"))["games"]) == [played[2], played[0]]
    assert ids((await quiet.ok("lobby.watch"))["games"]) == [played[2], played[0]]


@pytest.mark.also_on_cluster
async def test_a_follower_on_another_node_hears_of_games_and_renames(start_node, storage):
    here, there = await start_node(), await start_node()
    player, follower = await here.player(), await there.connect()
    assert (await follower.ok("player.watch", player=player.player["id"]))["revision"] == 1
    await eventually(lambda: there.service.store.subscriptions.confirmed)

    def heard():
        return [(p["player"]["name"], p["revision"]) for p in follower.pushes("player")]

    await player.new()
    await eventually(lambda: heard() == [(player.player["name"], 1)])
    await player.ok("rename", name="Ney")
    await eventually(lambda: heard()[-1] == ("Ney", 2))
    assert (await follower.ask("player.watch", player="nobody"))["code"] == "not_found"
