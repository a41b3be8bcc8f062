import asyncio

import pytest

from napoleon.runtime.turn import Turn


@pytest.mark.parametrize("cancelled", ["while waiting", "as it is handed the turn"])
async def test_turns_go_in_order_and_past_a_cancelled_waiter(cancelled):
    turn, order = Turn(), []

    async def use(number):
        async with turn:
            order.append(number)
            await asyncio.sleep(0)
            order.append(number)

    assert turn.take()
    waiters = [asyncio.create_task(use(number)) for number in range(3)]
    await asyncio.sleep(0)
    steps = [waiters[0].cancel, turn.release]
    for step in steps if cancelled == "while waiting" else reversed(steps):
        step()
    await asyncio.wait(waiters)
    assert (order, turn.taken) == ([1, 1, 2, 2], False)
