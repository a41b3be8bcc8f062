"""The clients of the fault test, all on the SDK: casual games, a shared table, a daily, races, and more."""

import asyncio
import contextlib
import random

from napoleon.client import (
    Forbidden,
    GameOver,
    IllegalMove,
    NameTaken,
    NapoleonError,
    Stale,
    Unauthorized,
    Unreachable,
    connect,
)
from napoleon.rules import VARIANTS
from tests.support.games import KLEINE
from tests.support.waiting import eventually

DEAL = 1
"""Of the daily and the races."""
_THINKING_SECONDS = 0.04


class Players:
    def __init__(self, url, seed, winning_line):
        self.commands = 0
        self.watched = []
        """Each spectator's game, and the events that the SDK gave it."""
        self.races = []
        """The last state of a race that each of its followers saw."""
        self.failures = []
        self.leaving = False
        self._url = url
        self._seed = seed
        self._line = winning_line

    async def play(self):
        """Returns once `leaving` is set, every game has ended, and every spectator has seen that."""
        parts = [self._casual] * 3 + [
            self._on_two_devices,
            self._at_one_table,
            self._daily,
            self._daily,
            self._race,
            self._match,
            self._match,
            self._match,
            self._account,
        ]
        async with contextlib.AsyncExitStack() as stack:
            self._spectators = [
                await stack.enter_async_context(self._client(anonymous=True)) for _ in range(6)
            ]
            async with asyncio.TaskGroup() as self._tasks:
                for number, part in enumerate(parts):
                    self._tasks.create_task(self._repeat(part, random.Random(f"{self._seed}:{number}")))

    @contextlib.asynccontextmanager
    async def _client(self, **options):
        """The SDK does not retry its first connection, and every node may be down just now."""
        async with contextlib.AsyncExitStack() as stack:

            async def connected():
                with contextlib.suppress(Unreachable):
                    return await stack.enter_async_context(connect(self._url, **options))
                await asyncio.sleep(0.2)
                return None

            yield await eventually(connected, 90)

    async def _repeat(self, part, rng):
        await self._noting_failure(part(rng, first=True))
        while not self.leaving:
            await self._noting_failure(part(rng, first=False))

    async def _noting_failure(self, work):
        """As when a game or a player has been lost. The others play on, so that the checker can say more."""
        try:
            await work
        except* NapoleonError as errors:
            self.failures.append(f"client: {errors.exceptions!r}")

    async def _account(self, rng, first):
        """Takes a name that others want too, and mostly deletes the player afterwards."""
        async with self._client() as client:
            with contextlib.suppress(NameTaken):
                await client.rename(f"Marshal {rng.randrange(100)}")
            await asyncio.sleep(rng.uniform(0, 0.5))
            if first or rng.random() < 0.8:
                with contextlib.suppress(Unauthorized):  # The reply to the first try was lost.
                    await client.forget(client.player.name)

    async def _casual(self, rng, first):
        async with self._client() as client:
            for _ in range(1 if self.leaving else 3):
                game = await client.new(rng.choice(list(VARIANTS)), rng.randint(1, 32000))
                self._add_spectators(game.id, rng)
                await self._play_at_random(game, rng)

    async def _on_two_devices(self, rng, first):
        async with self._client() as one, self._client(token=one.token) as other:
            game = await one.new(KLEINE, rng.randint(1, 32000))
            self._add_spectators(game.id, rng)
            await asyncio.gather(
                self._play_at_random(game, rng), self._play_at_random(await other.watch(game.id), rng)
            )

    async def _at_one_table(self, rng, first):
        """Three play at once. Midway the owner removes one, who comes back by the new link."""
        async with self._client() as owner, self._client() as partner, self._client() as third:
            game = await owner.new(rng.choice(list(VARIANTS)), rng.randint(1, 32000))
            self._add_spectators(game.id, rng)

            async def guest(client, link):
                with contextlib.suppress(Forbidden, GameOver):
                    seat = await client.join_table(link)
                    while not seat.over:
                        await self._command_at_random(seat, rng)

            async with asyncio.TaskGroup() as guests:
                link = await game.invite()
                for client in partner, third:
                    guests.create_task(guest(client, link))
                for _ in range(rng.randint(10, 30)):
                    await self._command_at_random(game, rng)
                guests.create_task(guest(third, await game.remove(third.player.id)))
                await self._play_at_random(game, rng)

    async def _daily(self, rng, first):
        async with self._client() as client:
            game = await client.daily(KLEINE)
            self._add_spectators(game.id, rng)
            await self._play_the_winning_line(game, rng)

    async def _race(self, rng, first):
        # After the first, half of the races have an entrant who walks away, so that a timer must end them.
        timed_out = not first and rng.random() < 0.5
        async with self._client() as host, self._client() as rival, self._client() as third:
            race = await host.new_race(KLEINE, DEAL, seconds=6 if timed_out else 3600, exhibition=True)
            entries = [race, await rival.join_race(race.id), await third.join_race(race.id)]
            followers = [*entries, await rng.choice(self._spectators).watch_race(race.id)]
            await race.start()

            async def run(entry):
                game = await entry.game()
                self._add_spectators(game.id, rng)
                if not (timed_out and entry is race):
                    await self._play_the_winning_line(game, rng)

            await asyncio.gather(*map(run, entries))
            self.races += [await follower.finished() for follower in followers]

    async def _match(self, rng, first):
        """Three do this, so one is often left for a house bot."""
        async with self._client() as client:
            for _ in range(3):
                race = await client.match(KLEINE)
                game = await race.game()
                self._add_spectators(game.id, rng)
                await self._play_at_random(game, rng)
                self.races.append(await race.finished())
                if self.leaving:
                    break

    async def _play_at_random(self, game, rng):
        for _ in range(rng.randint(20, 120)):
            if game.over or self.leaving:
                break
            await self._command_at_random(game, rng)
        await self._resign(game, rng)

    async def _command_at_random(self, game, rng):
        dice = rng.random()
        with contextlib.suppress(IllegalMove):  # There may be nothing to undo.
            if dice < 0.05:
                await self._command(game.collect, rng)
            elif dice < 0.3 or not game.legal:
                await self._command(game.undo, rng)
            else:
                await self._command(game.move, rng, rng.choice(game.legal))

    async def _play_the_winning_line(self, game, rng):
        for move in self._line[: rng.choice([None, rng.randrange(1, len(self._line))])]:
            await self._command(game.move, rng, move)
            if game.over or self.leaving:
                break
        await self._resign(game, rng)

    async def _resign(self, game, rng):
        while not game.over:
            await self._command(game.resign, rng)

    async def _command(self, command, rng, *arguments):
        try:
            await command(*arguments)
            self.commands += 1
        except (Stale, GameOver):
            pass  # The other device, a partner, or the race's clock, came first.
        await asyncio.sleep(rng.uniform(0, 2 * _THINKING_SECONDS))

    def _add_spectators(self, game_id, rng):
        for client in rng.sample(self._spectators, 2):
            self._tasks.create_task(
                self._noting_failure(self._spectate(client, game_id, rng.uniform(0, 0.5)))
            )

    async def _spectate(self, client, game_id, late):
        await asyncio.sleep(late)
        self.watched.append((game_id, seen := []))
        async for event in (await client.watch(game_id)).events(from_start=True):
            seen.append((event.seq, event.at, event.kind))
