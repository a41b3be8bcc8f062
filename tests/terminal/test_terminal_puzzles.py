from napoleon.client import connect
from tests.support.puzzles import SOLUTION, TRAP, plant_puzzle
from tests.support.terminal import terminal
from tests.support.waiting import eventually


async def test_the_screen_shows_the_trap_and_plays_on_from_the_solution(node):
    for rating in 1200, 1000:
        await plant_puzzle(node, rating)
    async with connect(node.url) as user, terminal(user) as screen:
        await screen.press("z")
        await screen.shows("Bring a card home in 4 moves")
        await screen.press("6", "4", "u")
        await screen.shows("0 of 4 moves")
        for move in TRAP:
            for pile in move.split("-"):
                await screen.click(pile)
        await screen.shows("A trap", "(-117)")
        await screen.press("N")
        await screen.shows("rated 1000")
        await screen.press("g")
        await screen.shows("Not solved", "Solution: " + " ".join(SOLUTION))
        await screen.press("right", "right", "left", "p")
        game = await eventually(lambda: screen.app.played)
        assert await game.move(SOLUTION[1])
        assert len(await user.keep_puzzles()) == 0


async def test_the_command_reads_an_answer_line_by_line(online, node):
    puzzle = await plant_puzzle(node)
    typed = f"t1-t1\n{TRAP[0]}\nundo\nlegal\n{' '.join(SOLUTION)}\n"
    status, out, err = await online("puzzle", stdin=typed.encode())
    assert status == 0 and "Solved. Rating 1317? (+117)." in out and "line 1" in err
    status, out, _ = await online("puzzle", f"{node.url}/puzzle/{puzzle}", stdin=b"resign\n")
    assert status == 1 and "Not solved. Rating 1317? (not rated)." in out
