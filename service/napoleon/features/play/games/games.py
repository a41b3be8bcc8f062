"""Finding, creating and watching games."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from aiohttp import web

from napoleon.eventlog.log import Revision
from napoleon.features.identity.players.model import Verdict
from napoleon.features.identity.players.players import Players
from napoleon.live.hub import make_room
from napoleon.protocol.games import ResumeReply, View, ViewReply
from napoleon.protocol.players import PlayerRef
from napoleon.runtime.errors import Refusal
from napoleon.runtime.histogram import Histogram
from napoleon.runtime.turns import charge
from napoleon.server.calls import Caller
from napoleon.server.core import Core

from .backlog_queue import BacklogQueue
from .commands import Commands
from .dealer import Dealer
from .listing import Listing
from .live_list import LiveList
from .model import GAME, Begun, Dealt, Expire, GameState
from .record import record_of
from .spectators import Spectators
from .topic import GameTopic, Hearers
from .views import update, view
from .visibility import FairPlay, casual_visibility

EVENTS_A_ROW = 20
"""Folding this many costs about as much as reading one row of a list."""


class Games:
    def __init__(self, core: Core, players: Players) -> None:
        self.repository = games = core.registry.add(GAME)
        self.find, self.get, self.find_all = games.find, games.get, games.find_all
        self.spectators = Spectators(core.store.transient)
        live = LiveList(core)
        self.backlogs = BacklogQueue()
        self.commands = Commands(games, live, self.backlogs, core.api)
        self.listing = Listing(games, live, self.spectators, players, core.clock, core.turns)
        self.fair_play = FairPlay(games, players)
        self.dealer = Dealer(core.workers)
        self.fan_out_seconds = Histogram()
        self.hearers: Hearers = {}
        self._core = core
        self._players = players

    def admit(self, caller: Caller, game_id: str) -> None:
        """Refuses a new game that the caller could not watch, or that its address may not make."""
        make_room(caller, GameTopic, game_id)
        self._core.limits.spend(caller.address, "games", caller.player)

    async def create(self, game_id: str, dealt: Dealt | Begun, at: int | None = None) -> GameState:
        """Begins a game. If one with this id has begun already, on any node, that is the one returned."""
        return (await self.repository.execute(game_id, dealt, at=at)).state

    async def expire(self, game_id: str) -> None:
        """Ends a game whose contest's time has run out. The end bears that time, even if this is late."""
        state = await self.find(game_id)
        if state and (closes_at := state.dealt.closes_at) and self._core.clock() >= closes_at:
            await self.repository.execute(game_id, Expire(), at=closes_at)

    @asynccontextmanager
    async def turn_to_fold(self, request: web.Request, events: int = 0) -> AsyncIterator[None]:
        """For a route that folds a whole game. It is charged for `events`."""
        await charge(events // EVENTS_A_ROW)
        async with self.backlogs.lock.held_for(self._core.limits.address_of(request)):
            if request.transport is None:
                raise Refusal("unavailable", "the connection has closed")
            yield

    async def is_voided(self, state: GameState) -> bool:
        return bool(state.game.outcome) and state.id in (await self._players.shown(state.dealt.player)).voided

    async def verdict(self, state: GameState) -> Verdict:
        return (await self._players.shown(state.dealt.player)).verdict(state.id)

    async def view(self, state: GameState, viewer: str | None) -> View:
        visibility = await self.fair_play.visibility(state, viewer)
        player = await self._players.shown(state.dealt.player)
        return view(
            state, visibility, player, await self.spectators.count(state.id), await self.guests(state)
        )

    async def record(self, state: GameState) -> str:
        """Refuses while the deal is secret."""
        await self.fair_play.require_closed(state)
        names = {id_: player.name for id_, player in (await self._players.public(state.players)).items()}
        return await record_of(self.repository.stream(state.id), state, names, self._core.calendar)

    async def progress(self, state: GameState) -> tuple[tuple[int, int, int], ...]:
        """For each event: the milliseconds since the deal, the cards home, and the moves."""
        history = self.repository.stream(state.id).history(Revision(state.game.seq, state.at))
        points = [
            (then.at - state.started_at, then.game.position.home, then.game.moves)
            async for steps in history
            for _, _, then in steps
        ]
        return tuple(points)

    async def guests(self, state: GameState | None) -> dict[str, PlayerRef]:
        return await self._players.public(state.players[1:]) if state and state.seating else {}

    async def watch(
        self, caller: Caller, known: GameState, after: int | None = None, after_at: int | None = None
    ) -> ViewReply | ResumeReply:
        """Begins a watch. Send the reply without awaiting anything first, or a push could overtake it."""
        stream = self.repository.stream(known.id)
        viewer = caller.player
        visibility = await self.fair_play.visibility(known, viewer)
        player = await self._players.shown(known.dealt.player)
        spectators = await self.spectators.count(known.id)
        if stream.state is None:
            await stream.refresh()
        events, guests = None, await self.guests(stream.state)
        if after is not None:
            events = await self.backlogs.events_after(caller, stream, after, after_at, visibility)
        while events is None and stream.state and len(guests) < len(stream.state.players) - 1:
            guests = await self.guests(stream.state)  # Another has joined meanwhile.
        state = stream.state
        if state is None:
            raise self.repository.not_found()
        if state.seating:
            visibility = casual_visibility(state, viewer)
        if not state.game.outcome:
            shared = self.spectators, self.fan_out_seconds, self.hearers
            topic = self._core.hub.topic(GameTopic, state.id, stream, player, *shared)
            topic.player, topic.guests = player, guests
            topic.add(caller, visibility)
        if events is None:
            return ViewReply(view(state, visibility, player, spectators, guests))
        return ResumeReply(*update(state, events, visibility.on(caller)), veiled=not visibility.board)
