"""A socket opened with `legal=false` gets no list of moves in updates, and all else as any other."""

from tests.support.games import OPENING
from tests.support.waiting import eventually


async def test_only_the_list_is_left_out(node):
    thin = await node.player()
    player, other_tab = [
        await (await node.connect(query="?legal=false")).hello(token=thin.token) for _ in range(2)
    ]
    view = await player.new()
    game, legal = view["id"], view["legal"]
    for wire in (thin, other_tab):
        await wire.ok("watch", game=game)

    # Always taking the last legal move soon blocks this deal.
    while legal:
        reply = await player.command("move", game, move=legal[-1])
        await eventually(lambda: thin.seq[game] == other_tab.seq[game] == player.seq[game])
        listed = thin.pushes("update")[-1]
        assert other_tab.pushes("update")[-1] == listed | {"legal": None}
        assert reply == listed | {"type": "ok", "id": reply["id"], "legal": None}
        legal = listed["legal"]
        assert player.seq[game] < 100
    assert reply["status"] == "blocked"
    assert (await node.get(f"/v1/games/{game}"))["watchers"] == 0


async def test_retries_and_resumes_leave_it_out_too(node):
    player = await (await node.connect(query="?legal=false")).hello()
    game = (await player.new())["id"]
    for _ in range(2):
        assert (await player.ok("move", game=game, seq=1, move=OPENING[0], key="k"))["legal"] is None
    assert (await player.ok("watch", game=game, after=1))["legal"] is None
