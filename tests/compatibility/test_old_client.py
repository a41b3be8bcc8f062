"""The last release's own SDK and command, checked out from git, against this tree's server."""

import json
import os
import sys
from pathlib import Path

import pytest

from benchmarks.service import release
from benchmarks.service.failure import Failure
from napoleon.client import connect
from tests.client.helpers import finish, start_program
from tests.support.games import KLEINE, winning_line
from tests.support.servers import clean_environment
from tests.support.waiting import eventually


@pytest.fixture
def old_environment(tmp_path):
    try:
        release.check_out(source := tmp_path / "release")
    except (Failure, FileNotFoundError):
        pytest.skip(f"this copy has no commit {release.COMMIT}")
    paths = os.pathsep.join(str(source / root) for root in ("protocol", "service", "clients"))
    return clean_environment(PYTHONPATH=paths, XDG_CONFIG_HOME=str(tmp_path), PYTHONIOENCODING="utf-8")


async def test_it_watches_a_shared_game_to_its_end(node, old_environment, tmp_path):
    first, *middle, last = winning_line()
    async with connect(node.url) as owner, connect(node.url) as guest, connect(node.url) as fan:
        game = await owner.new(KLEINE, 1)
        programs = [
            await start_program(sys.executable, *arguments, env=old_environment, cwd=tmp_path)
            for arguments in (
                (Path(__file__).with_name("old_watcher.py"), node.url, game.id),
                ("-c", "from napoleon.cli import main; main()", "watch", f"{node.url}/game/{game.id}"),
            )
        ]
        try:
            sdk_file, _ = [await program.stdout.readline() for program in programs]
            assert sdk_file.decode().startswith(str(tmp_path)), "that is not the old SDK"

            # Every kind of event and signal that the old release does not know.
            link = await game.invite()
            seat = await guest.join_table(link)
            await (await fan.join_table(link)).leave()
            watched, table = await fan.watch(game.id), await game.watch_table()
            await watched.react("wow")
            await anext(game.reactions())
            async with (await seat.watch_table()).holding("t1", seat.board.top("t1")):
                await eventually(lambda: table.state.seats[1].holding)
            await seat.hint()
            await seat.move(first)
            await seat.undo()
            await game.remove(fan.player.id)
            for number, move in enumerate([first, *middle, last]):
                await eventually(lambda: game.seq == seat.seq)
                await (seat if number % 2 else game).move(move)
            (_, seen, sdk_errors), (status, printed, errors) = [await finish(each) for each in programs]
        finally:
            for program in programs:
                if program.returncode is None:
                    program.kill()
        history = await game.history()

    assert (sdk_errors, errors, status) == ("", "", 0)
    assert {"opened", "joined", "left", "removed", "hinted", "undone"} < {event.kind for event in history}
    boards = [[event.seq, str(event.board)] for event in history]
    assert json.loads(seen) == {"live": boards, "replayed": boards, "status": "won"}
    assert f"moved {last}" in printed and printed.splitlines()[-1].startswith("won: 52 home")
