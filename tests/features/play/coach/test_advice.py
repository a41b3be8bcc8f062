import asyncio

from napoleon.rules import VARIANTS, deal, legal_moves, play
from napoleon.solver import solve
from tests.support.games import KLEINE, winning_line

LOST_DEAL = "5"


async def test_hints_win_and_their_line_is_found_on_any_node(start_node):
    nodes = [await start_node(), await start_node()]
    first = await nodes[0].player()
    second = await nodes[1].player(token=first.token)
    game = (await first.new(deal="1"))["id"]
    reply = await first.command("hint", game, key="h")
    assert (await first.ok("hint", game=game, seq=1, key="h"))["move"] == reply["move"]

    for node in nodes:
        node.service.workers.run = None  # A second search would fail the test.
    seq = 2
    while reply["status"] != "won":
        wire = (first, second)[seq // 2 % 2]
        hint = await wire.ok("hint", game=game, seq=seq)
        assert hint["verdict"] == hint["events"][0]["verdict"] == "winnable"
        reply = await wire.ok("move", game=game, seq=seq + 1, move=hint["move"])
        seq += 2
    assert (await nodes[1].get(f"/v1/games/{game}"))["hinted"] is True


async def test_a_lost_deal_is_called_lost(node):
    player = await node.player()
    game = (await player.new(deal=LOST_DEAL))["id"]
    hint = await player.command("hint", game)
    assert (hint["verdict"], hint["move"]) == ("lost", None)
    await node.get(f"/v1/games/{game}/analysis", status=403)
    await player.command("resign", game)
    analysis = await node.get(f"/v1/games/{game}/analysis")
    assert (analysis["verdict"], analysis["losing_seq"]) == ("lost", None)
    assert await player.error("new", variant=KLEINE, deal=LOST_DEAL, winnable=True) == "bad_request"


async def test_analysis_names_the_event_that_lost_the_game(node):
    position, line = deal(VARIANTS[KLEINE], 1), winning_line()
    position = play(position, line[0])
    blunder = next(m for m in legal_moves(position) if solve(play(position, m), 30).verdict == "lost")
    player = await node.player()
    game = (await player.new(deal="1"))["id"]
    await player.play(game, line[0], blunder, "undo", blunder)
    await player.command("resign", game)
    analysis = await node.get(f"/v1/games/{game}/analysis")
    assert (analysis["verdict"], analysis["losing_seq"], analysis["losing_move"]) == ("winnable", 5, blunder)
    assert solve(play(position, analysis["better_move"]), 30).verdict == "winnable"


async def test_a_winnable_deal_is_winnable(node):
    view = await (await node.player()).new(deal=None, winnable=True)
    assert solve(deal(VARIANTS[KLEINE], int(view["deal"])), 30).verdict == "winnable"


async def test_stuck_is_true_when_a_card_can_only_shuttle(node):
    player = await node.player()
    game = (await player.new())["id"]
    assert (await player.ok("stuck", game=game))["stuck"] is False
    reply = await player.play(game, "t2-c1", "t7-f2")
    assert reply["status"] == "playing"
    assert (await player.ok("stuck", game=game))["stuck"] is True


async def test_a_search_holds_up_no_other_game_and_a_full_queue_says_so(node):
    player, released = await node.player(), asyncio.Event()
    run = node.service.workers.run

    async def held(*arguments, **options):
        await released.wait()
        return await run(*arguments, **options)

    node.service.workers.run = held
    games = [(await player.new(deal="1"))["id"] for _ in range(7)]
    for moves, game in enumerate(games):
        await player.play(game, *winning_line()[:moves])
    hints = [await player.send("hint", game=game, seq=player.seq[game]) for game in games[1:]]
    await player.play(games[0], winning_line()[0])
    assert not any(hint.done() for hint in hints)
    released.set()
    replies = await asyncio.gather(*hints)
    assert {reply.get("code", "ok") for reply in replies} == {"ok", "rate_limited"}
    assert all(reply["retry_after"] > 0 for reply in replies if reply["type"] == "error")
