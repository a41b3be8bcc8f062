"""Posts each day's podiums to a chat, once the day has closed.

    python examples/podium.py WEBHOOK [DATE]

WEBHOOK is the address of an incoming webhook in Slack's format. With a DATE, it posts that day and ends.
NAPOLEON_SERVER names the server.
"""

import asyncio
import sys
from contextlib import suppress
from datetime import date, timedelta

import aiohttp

from napoleon.client import Client, NapoleonError, NotFound, connect

DAY = timedelta(days=1)
# Players choose their names. In full-width forms, these make no mention or link, and end no code block.
HARMLESS = {ord(mark): ord(mark) + 0xFEE0 for mark in "@<>&`:"}


async def podiums(client: Client, day: date) -> list[str]:
    lines = []
    for variant in (await client.variants()).values():
        with suppress(NotFound):
            table = await client.standings(variant.id, str(day), limit=10)
            lines += [variant.name] if table.total else []
            for entry in table.standings:
                if entry.rank and entry.rank <= 3:
                    name = entry.player.name.translate(HARMLESS)
                    moves = f"{entry.moves} move{'s' * (entry.moves != 1)}"
                    lines.append(f"  {entry.rank}. {name}, {entry.home} home in {moves}")
    return lines


async def post(webhook: str, text: str) -> None:
    async with aiohttp.ClientSession(timeout=aiohttp.ClientTimeout(total=30)) as http:
        for pause in (0, 1, 10, 60, 600):
            await asyncio.sleep(pause)
            with suppress(aiohttp.ClientConnectionError, TimeoutError):
                async with http.post(webhook, json={"text": text}) as response:
                    if response.ok:
                        return
                    if response.status < 500 and response.status != 429:
                        raise ValueError(f"the webhook answered HTTP {response.status}")
    raise ValueError("the webhook does not answer")


async def wait_until_closed(client: Client, day: date) -> None:
    for variant in await client.variants():
        with suppress(NotFound):  # No deal was drawn, as when the server was down all day.
            async for table in await client.watch_standings(variant, str(day)):
                if table.closed:
                    break


async def main(webhook: str, only: str | None = None) -> None:
    if not webhook.startswith(("http://", "https://")):
        raise ValueError(__doc__)
    async with connect(anonymous=True) as client:
        today = date.fromisoformat((await client.today()).date)
        if (day := date.fromisoformat(only) if only else today) > today:
            raise ValueError(f"{day} has not begun")
        while True:
            print(f"Waiting for {day} to close", flush=True)
            await wait_until_closed(client, day)
            if lines := await podiums(client, day):
                await post(webhook, "\n".join([f"The podiums of {day}", "```", *lines, "```"]))
            else:
                print(f"Nobody is ranked on {day}", flush=True)
            if only:
                return
            day += DAY


if __name__ == "__main__":
    try:
        sys.exit(asyncio.run(main(*sys.argv[1:])) if len(sys.argv) in (2, 3) else __doc__)
    except (NapoleonError, ValueError) as error:
        sys.exit(str(error))
