"""Racing an ended game, over the wire."""

from tests.support.games import KLEINE, OPENING, plant_daily, winning_line


async def play_out(player, clock, game, moves, seconds):
    """Each move, and the resignation, takes so many seconds."""
    for move in moves:
        clock.advance(seconds)
        await player.play(game, move)
    clock.advance(seconds)
    await player.command("resign", game)
    return game


async def test_a_challenge_goes_to_the_most_cards_and_then_the_least_time(start_node, clock):
    node, other = await start_node(), await start_node()
    clock.set(clock())
    first, friend = await node.player(), await other.player()
    ghost = await play_out(first, clock, (await first.new())["id"], [*OPENING[:2], "undo"], 10)
    assert (await other.get(f"/v1/games/{ghost}/progress"))["progress"] == [
        [0, 4, 0],
        [10_000, 5, 1],
        [20_000, 6, 2],
        [30_000, 5, 2],
        [40_000, 5, 2],
    ]

    async def race(player, moves, seconds):
        game = (await player.new(deal=None, ghost=ghost))["id"]
        assert (await other.get(f"/v1/games/{game}/challenge"))["decided"] is False
        return await play_out(player, clock, game, moves, seconds)

    further, slower = await race(friend, OPENING, 60), await race(friend, OPENING[:2], 11)
    tied, own = await race(friend, OPENING[:2], 10), await race(first, OPENING[:2], 9)
    await other.tick()
    listed = (await node.get(f"/v1/games/{ghost}/challengers"))["challenges"]
    assert [(c["challenger"]["game"]["id"], c["winner"]) for c in listed] == [
        (own, own),
        (tied, None),
        (slower, ghost),
        (further, further),
    ]
    assert listed[-1] == await node.get(f"/v1/games/{further}/challenge")
    assert [listed[-1][side]["ms"] for side in ("challenger", "ghost")] == [180_000, 20_000]
    by_others = await node.get(f"/v1/players/{first.player['id']}/challengers?limit=2")
    assert by_others["challenges"] == listed[1:3]
    await node.get(f"/v1/games/{ghost}/challenge", status=404)
    await node.service.players.void(friend.player["id"], further)
    assert (await node.get(f"/v1/games/{ghost}/challengers"))["challenges"] == listed[:-1]


async def test_a_profile_names_the_fastest_win_to_race(node, clock):
    player, games = await node.player(), []
    for minutes in (5, 2, 9):
        games.append(game := (await player.new(deal="1"))["id"])
        clock.advance(minutes=minutes)
        await player.play(game, *winning_line())
    assert (await node.get(f"/v1/players/{player.player['id']}"))["best_games"] == {KLEINE: games[1]}


async def test_a_daily_attempt_sets_a_pace_but_confirms_no_guess_at_its_deal(node, clock):
    await plant_daily(node)
    first, second = await node.player(), await node.player()
    attempts = [(await player.ok("daily", variant=KLEINE))["view"]["id"] for player in (first, second)]
    pace = await play_out(first, clock, attempts[0], OPENING[:1], 5)
    assert await second.error("new", variant=KLEINE, ghost=pace) == "forbidden"
    for number in ("12196", "1"):
        guess = (await second.new(deal=number))["id"]
        await node.get(f"/v1/games/{guess}/challenge?ghost={pace}", status=400)
        await node.get(f"/v1/games/{pace}/challenge?ghost={guess}", status=400)
    own = await play_out(second, clock, attempts[1], OPENING, 5)
    assert (await node.get(f"/v1/games/{own}/challenge?ghost={pace}"))["winner"] == own
