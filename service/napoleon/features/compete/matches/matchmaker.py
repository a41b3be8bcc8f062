"""Finds opponents for the sockets that wait on this node, and turns pairings into races."""

import asyncio
import secrets
from contextlib import suppress

from napoleon.features.compete.races.model import Created, Match, Race
from napoleon.features.compete.races.races import Races
from napoleon.features.compete.races.topic import RaceTopic
from napoleon.features.identity.players.model import Joined
from napoleon.features.identity.players.players import Players
from napoleon.features.play.games.games import Games
from napoleon.live.hub import Topic, Viewer
from napoleon.protocol.frames import Push
from napoleon.protocol.races import RacePush
from napoleon.runtime.clock import SECOND
from napoleon.runtime.ids import random_id
from napoleon.runtime.tasks import report
from napoleon.runtime.workers import Asker
from napoleon.server.core import Core

from .deals import Deals
from .house import HOUSE_BOTS, HouseBot, nearest_bot
from .queue import Offer, Pairing, Queue, Ticket

MATCH_SECONDS = 300
HOUSE_BOT_AFTER_SECONDS = 10
_POLL_SECONDS = 0.5
_OFFER_MS = 15 * SECOND
"""A pairing that has not become a race by then never does, since its players may have gone."""


class Matchmaker:
    def __init__(self, core: Core, players: Players, games: Games, races: Races) -> None:
        self.core = core
        self.queue = Queue(core.store.transient)
        self.deals = Deals(games.dealer, core.tasks)
        self._players = players
        self._games = games
        self._races = races
        self._offering = asyncio.Lock()

    async def seek(self, ticket: Ticket, since: int, asker: Asker, left: asyncio.Event) -> Race | None:
        """The race that the player has yet to finish, which may have been paired just now."""
        # A deal is out of the hand while it is offered, so those who wait here take turns.
        async with self._offering:
            if left.is_set():
                return None
            now, deal = self.core.clock(), self.deals.take(ticket.variant, asker)
            offer = Offer(random_id(), *deal, now) if deal else None
            house_bot = None
            if self.core.settings.house_bots and now - since >= HOUSE_BOT_AFTER_SECONDS * SECOND:
                bot = nearest_bot(ticket.skill.value)
                house_bot = Ticket(bot.id, bot.skill)
            pairing = await self.queue.seek(ticket, now - since, offer, house_bot)
            if deal and not (pairing and pairing.offer == offer):
                self.deals.put_back(ticket.variant, deal)
        return await self.unfinished(pairing, ticket.player)

    async def unfinished(self, pairing: Pairing | None, player: str) -> Race | None:
        """The pairing's race. If the player is done with it, they are freed to wait again."""
        if pairing is None:
            return None
        race = await self._races.repository.find_readable(pairing.offer.race)
        if race is None and self.core.clock() < pairing.offer.at + _OFFER_MS:
            return await self._create(pairing)
        if race and race.status != "finished":
            game = await self._games.find(race.game_of(player))
            if not (game and game.game.outcome):
                return race
        await self.queue.leave(player, over=pairing.offer)
        return None

    async def announce(self, race: Race, viewer: Viewer) -> None:
        topic = self.core.hub.topic(RaceTopic, race.id, self.core.tasks, self._races, self._games)
        viewer.push(Push(RacePush(await topic.follow(viewer))))

    async def _create(self, pairing: Pairing) -> Race:
        offer, tickets = pairing
        if bot := HOUSE_BOTS.get(tickets[1].player):
            await self._enlist(bot)
        terms = Created(
            host=tickets[0].player,
            variant=offer.variant,
            deal=offer.deal,
            chosen_deal=False,
            seconds=MATCH_SECONDS,
            exhibition=False,
            private=not all(ticket.listed for ticket in tickets),
            capacity=len(tickets),
            match=Match({ticket.player: ticket.skill for ticket in tickets}, offer.line if bot else ()),
        )
        return (await self._races.repository.execute(offer.race, terms)).state

    async def _enlist(self, bot: HouseBot) -> None:
        """Its token's hash is random, so nobody can sign in as it."""
        if await self._players.find(bot.id) is None:
            await self._players.claim(bot.name, bot.id, 1)
            joined = Joined(bot.name, True, secrets.token_bytes(32), house=True)
            await self._players.repository.execute(bot.id, joined)


class Seeker(Topic[None]):
    """One socket's wait. As a topic, it ends when the socket closes or changes its player."""

    limit = 1
    personal = True

    def __init__(self, matchmaker: Matchmaker, viewer: Viewer, ticket: Ticket, asker: Asker) -> None:
        super().__init__(object())
        self._matchmaker = matchmaker
        self._viewer = viewer
        self._ticket = ticket
        self._asker = asker
        self._ended = asyncio.Event()

    def opened(self) -> None:
        self.task = self._matchmaker.core.tasks.spawn(self._wait())

    def closed(self) -> None:
        self._ended.set()

    async def _wait(self) -> None:
        """It is not cancelled, so that a seek under way cannot put back the ticket that it gives up."""
        matchmaker, since = self._matchmaker, self._matchmaker.core.clock()
        while self.viewers:
            try:
                race = await matchmaker.seek(self._ticket, since, self._asker, self._ended)
                if race and self.viewers:
                    await matchmaker.announce(race, self._viewer)
                    self.remove(self._viewer)
            except Exception as error:
                report(error)
            with suppress(TimeoutError):
                await asyncio.wait_for(self._ended.wait(), _POLL_SECONDS)
        await matchmaker.queue.leave(self._ticket.player)
