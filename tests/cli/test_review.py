"""`napoleon review`, and playing on from a record or a game."""

import json

from napoleon.client import connect
from tests.support.games import KLEINE

RECORD = f"Variant: {KLEINE}\nDeal: 12196\nResult: resigned\nt7-f2 t2-c1\n"


async def test_a_record_is_reviewed_with_no_server(shell):
    (shell.folder / "my game.txt").write_text(RECORD)
    status, out, _ = await shell.quick("review", "my game.txt", "--json")
    found = json.loads(out)
    assert (status, found["losing_seq"], found["losing_move"]) == (0, 3, "t2-c1")
    status, out, _ = await shell.quick("review", "-", stdin=RECORD)
    assert "t2-c1 lost the game" in out and "--from 2" in out
    for command in ("review", "play"):
        status, _, err = await shell.quick(command, "-", stdin=RECORD + "t7-f2")
        assert status == 1 and "line 5: move 3" in err
        status, _, err = await shell.quick(command, "none.txt")
        assert status == 1 and "none.txt" in err


async def test_a_record_is_played_on_to_a_win_and_a_game_is_reviewed_and_practised(online, node):
    (online.folder / "game.txt").write_text(RECORD)
    status, out, err = await online("play", "game.txt", stdin=b"hint\nrewind\nshow\n")
    assert (status, err) == (0, "")
    assert "for practice" in out and "Type rewind" in out and "Took back 1 move" in out
    assert out.splitlines()[-1].startswith("won: 52 home")

    async with connect(node.url) as client:
        game = await client.new(KLEINE, 12196)
        await game.move("t7-f2")
        await game.move("t2-c1")
        assert "once it has ended" in (await online.quick("review", game.id))[2]
        await game.resign()
        _, out, _ = await online.quick("review", game.id)
        status, out, _ = await online(*out.splitlines()[-1].partition("napoleon ")[2].split())
        assert (status, out.splitlines()[-1]) == (0, "playing: 5 home, 1 move")
        practice = await client.watch(out.split()[1].rstrip(":"))
        assert (practice.origin.game, practice.origin.seq) == (game.id, 2)
