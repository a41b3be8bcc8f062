"""A game that follows the server's stream, and the commands that add to it."""

import secrets
from asyncio import Lock
from collections import deque
from collections.abc import AsyncIterator

from msgspec.structs import replace

from napoleon.protocol import coach, games, tables
from napoleon.protocol.codec import Message
from napoleon.protocol.games import OUTCOMES, SEAT_KINDS, UpdatePush, UpdateReply, View, ViewReply, Watch
from napoleon.protocol.messages import Request
from napoleon.protocol.reactions import React
from napoleon.rules import VARIANTS, legal_moves

from .board import Board, Event, board_of, read_event, with_boards
from .connection import AUTO_ID
from .errors import Forbidden, GameOver, Stale
from .following import Follower, Following
from .inputs import move_text
from .models import Hint, Player, Reaction, Rewind, parse
from .retry import within
from .shared_table import Table, open_table, table_link

_KEPT_REACTIONS = 100

_Answer = tuple[Message, tuple[Event, ...]]
"""A command's reply, and its events with their boards."""
_History = tuple[tuple[Event, ...], int]
"""Every event from the deal on, and the index in the game's log of the first one after them."""
_MOVE_NO_CARD = {"hinted", *SEAT_KINDS}


def new_key() -> str:
    return secrets.token_urlsafe(12)


class Game(Follower):
    """A game that you play or watch. Its attributes follow the server, and are for reading only."""

    def __init__(self, following: Following, view: View) -> None:
        super().__init__(following, ("game", view.id), games.Unwatch(AUTO_ID, view.id))
        self.id = view.id
        self.variant = view.variant
        self.mode = view.mode
        self.date = view.date
        self.race = view.race
        self.closes_at = view.closes_at
        self.started_at = view.started_at
        self.practice = view.practice
        self.offline = view.offline
        self.origin = view.origin
        self.ghost = view.ghost
        self._log: list[Event] = []
        self._reactions: deque[Reaction] = deque(maxlen=_KEPT_REACTIONS)
        self._reactions_heard = 0
        self._resets = 0
        self._lock = Lock()
        self._depth = 0
        """Moves made less moves taken back, since the game was opened."""
        self._collects: dict[int, int] = {}
        """The size of each collect that still stands, by the depth at which it ended."""
        self._take_view(view)

    def _take_view(self, view: View) -> None:
        self.player: Player = view.player
        self.deal = view.deal
        self.seq = view.seq
        self.at = view.at
        self.home = view.home
        self.moves = view.moves
        self.hinted = view.hinted
        self.watchers = view.watchers
        self.veiled = view.veiled
        self._board = (
            board_of(self.variant, view.piles, view.locked or (), view.direction) if view.piles else None
        )
        self._take_seats(view)
        self._take_status(view)

    def _take_seats(self, view: View) -> None:
        self.shared = view.shared
        self.seats: tuple[Player, ...] = view.seats or (view.player,)
        self.former_seats: tuple[Player, ...] = view.former_seats
        self._seats_changed = False

    def _take_status(self, state: View | UpdateReply | UpdatePush) -> None:
        self.status = state.status
        self._legal = None if state.legal is None else tuple(state.legal)
        if self.over:
            self._following.forget(self)
        elif not self._stopped:
            self._following.add(self)

    def __repr__(self) -> str:
        return f"<Game {self.id}: {self.variant}, {self.status}, {self.home} home after {self.moves} moves>"

    @property
    def board(self) -> Board:
        """The cards as they lie now. Raises `Forbidden` while the game is `veiled`."""
        if self._board is None:
            raise Forbidden("the cards stay veiled until you have won this deal, or its contest has closed")
        return self._board

    @property
    def legal(self) -> tuple[str, ...]:
        """The moves that you may make now. Empty if the game is blocked, over or somebody else's."""
        if self._legal is None and self.seated and not self.over and self._board and self.variant in VARIANTS:
            self._legal = tuple(legal_moves(self._board.position()))
        return self._legal or ()

    @property
    def over(self) -> bool:
        """Won, resigned or expired. A blocked game is not over, since moves can be taken back."""
        return self.status in OUTCOMES

    @property
    def mine(self) -> bool:
        me = self._connection.player
        return me is not None and me.id == self.player.id

    @property
    def seated(self) -> bool:
        """Whether you may move: the game is yours, or you are a guest at its table."""
        me = self._connection.player
        return me is not None and any(seat.id == me.id for seat in self.seats)

    def maker(self, event: Event) -> Player | None:
        """Who caused an event of a shared game."""
        return next((player for player in self.seats + self.former_seats if player.id == event.by), None)

    def by_partner(self, event: Event) -> bool:
        """Whether somebody other than you caused an event of a shared game."""
        me = self._connection.player
        return bool(event.by and me and event.by != me.id)

    async def move(self, move: str, *, seq: int | None = None) -> tuple[Event, ...]:
        """Makes a move such as `t3-f1`, exactly once, and returns its events when they are stored.

        With the `seq` at which you chose it, it raises `Stale` if a card has moved since.
        """
        return (await self._command(games.Move(AUTO_ID, self.id, self.seq, move_text(move)), seq))[1]

    async def undo(self, *, whole: bool = False, seq: int | None = None) -> tuple[Event, ...]:
        """Takes back one move. With `whole`, a `collect` made through this object counts as one."""
        events: tuple[Event, ...] = ()
        known = len(self._log)
        async with self._lock:
            for _ in range(self._collects.get(self._depth, 1) if whole else 1):
                self._require_seen(known, None if events else seq)
                events += (await self._send(games.Undo(AUTO_ID, self.id, self.seq)))[1]
        return events

    async def collect(self, *, seq: int | None = None) -> tuple[Event, ...]:
        """Makes every foundation move that cannot cost the game."""
        known = len(self._log)
        async with self._lock:
            self._require_seen(known, seq)
            depth, (_, events) = self._depth, await self._send(games.Collect(AUTO_ID, self.id, self.seq))
            if events and self.seq == events[-1].seq and all(e.by == events[0].by for e in events):
                self._collects[depth + len(events)] = len(events)
        return events

    async def resign(self) -> tuple[Event, ...]:
        return (await self._command(games.Resign(AUTO_ID, self.id, self.seq)))[1]

    async def hint(self) -> Hint:
        """Asks the solver for a winning move. The game counts as hinted from then on."""
        return parse((await self._command(games.Hint(AUTO_ID, self.id, self.seq)))[0], Hint)

    async def rewind(self) -> Rewind:
        """Goes back to the latest position proven winnable. The game counts as hinted from then on."""
        return parse((await self._command(coach.Rewind(AUTO_ID, self.id, self.seq)))[0], Rewind)

    async def stuck(self) -> bool:
        """True only if no sequence of moves brings another card home or turns the stock."""
        return (await self._connection.ask(games.Stuck(AUTO_ID, self.id), games.StuckReply)).stuck

    async def react(self, reaction: str) -> None:
        """Sends one of `client.reactions()` to the game's watchers."""
        await self._connection.request(React(AUTO_ID, self.id, reaction))

    async def reactions(self) -> AsyncIterator[Reaction]:
        """Spectators' reactions since the game was opened, until it is over. A slow reader misses some."""
        read = 0
        while True:
            if unread := min(self._reactions_heard - read, len(self._reactions)):
                read = self._reactions_heard - unread + 1
                yield self._reactions[-unread]
            elif self.over or self._stopped:
                return
            else:
                await self._next_change()

    async def invite(self) -> str:
        """Makes your casual game a shared one. Gives the link with which others join, for `join_table`."""
        reply = await self._connection.ask(tables.TableOpen(AUTO_ID, self.id), tables.CodeReply)
        return table_link(self._connection.server, self.id, reply.code)

    async def remove(self, player_id: str) -> str:
        """Takes a guest's seat away. Gives the new link; the old one no longer works."""
        await self._connection.request(tables.TableLeave(AUTO_ID, self.id, player_id))
        return await self.invite()

    async def leave(self) -> None:
        """Gives up your seat as a guest. You go on watching."""
        await self._connection.request(tables.TableLeave(AUTO_ID, self.id))

    async def watch_table(self) -> Table:
        """Follows who is at this shared game and what they hold."""
        return await open_table(self._following, self.id)

    async def refresh(self) -> None:
        """Catches up with the server, and lifts the veil if you may now see the cards."""
        self._resync()
        async with within(self._connection.patience):
            await self._caught_up()
        if failure := self._failure or self._connection.failure:
            raise failure.with_traceback(None)

    async def history(self) -> tuple[Event, ...]:
        """Every event so far, from the deal on."""
        return (await self._fetch_history())[0]

    def __aiter__(self) -> AsyncIterator[Event]:
        return self.events()

    async def events(self, *, from_start: bool = False) -> AsyncIterator[Event]:
        """Each event since the game was opened, or since its deal: once, in order, until the game is over."""
        cursor = 0
        if from_start:
            past, cursor = await self._fetch_history()
            for event in past:
                yield event
        while True:
            if cursor < len(self._log):
                if self._seats_changed:
                    await self._caught_up()  # So that `maker` knows the newcomer.
                cursor += 1
                yield self._log[cursor - 1]
            elif self.over or self._stopped:
                return
            else:
                await self._next_change()

    async def _command(self, command: games.GameCommand, seq: int | None = None) -> _Answer:
        known = len(self._log)
        async with self._lock:
            self._require_seen(known, seq)
            return await self._send(command)

    def _require_seen(self, known: int, seq: int | None) -> None:
        """Refuses if a partner moved a card after the log's first `known` events, or anyone after `seq`."""
        unseen = [event for event in self._log[known:] if self.by_partner(event)]
        missed = 0 if seq is None else self.seq - seq
        if 0 < missed <= len(self._log):
            unseen += self._log[-missed:]
        if not 0 <= missed <= len(self._log) or any(event.kind not in _MOVE_NO_CARD for event in unseen):
            raise self._overtaken(unseen) or Stale("the board has changed since this was chosen")

    def _overtaken(self, events: list[Event]) -> Stale | None:
        """The refusal to give if a partner moved a card in these events."""
        for event in events:
            if event.kind not in _MOVE_NO_CARD and self.by_partner(event):
                maker = self.maker(event)
                return Stale(f"not played: {maker.name if maker else 'a guest'} moved first")
        return None

    async def _send(self, command: games.GameCommand) -> _Answer:
        """Sends it for the board as it is now, which earlier commands may have changed since it was made."""
        seq, resets, logged = self.seq, self._resets, len(self._log)
        request = replace(command, seq=seq, key=new_key())

        async def prepare() -> Request:
            await self._caught_up()
            # After a reset the same seq names another board, and the server could not tell.
            if self._resets != resets and self.seq <= seq:
                raise Stale("the server has lost the last moves; the game goes on from an earlier board")
            return request

        def accept(reply: Message) -> _Answer:
            update = parse(reply, UpdateReply)
            self._update(update, seq)
            held = {event.seq: event for event in self._log[logged:] if event.kind != "reset"}
            return reply, tuple(held.get(e.seq) or read_event(self.variant, None, e) for e in update.events)

        try:
            answer: _Answer = await self._connection.request(prepare, accept)
        except (Stale, GameOver) as error:
            await self.refresh()
            # A guest may have come, or a cancelled hint been stored. If no card has moved, the command holds.
            between = {event.kind for event in self._log[logged:]}
            if isinstance(error, Stale) and between and between <= _MOVE_NO_CARD:
                return await self._send(command)
            if isinstance(error, Stale) and (overtaken := self._overtaken(self._log[logged:])):
                raise overtaken from None
            raise
        return answer

    def _push(self, push: Message) -> None:
        if push["type"] == "update":
            self._update(parse(push, UpdatePush), self.seq)
        elif push["type"] == "reaction":
            self._reactions.append(parse(push, Reaction))
            self._reactions_heard += 1
            self._notify()
        elif push["type"] == "reset":
            self._reset(parse(push, games.ResetPush).view)
        else:
            self.watchers = parse(push, games.WatchersPush).count

    def _update(self, update: UpdateReply | UpdatePush, after: int) -> None:
        """Applies the events that follow `after`. A gap, or another history, starts a resync."""
        for event in update.events:
            after = event.seq
            if after > self.seq + 1 or (after == self.seq and event.at != self.at):
                self._resync()
                return
            if after > self.seq:
                self._legal = None
                self._append(read_event(self.variant, self._board, event))
        if after == self.seq:
            self._take_status(update)

    def _append(self, event: Event) -> None:
        self._log.append(event)
        self.seq, self.at, self.home, self.moves = event.seq, event.at, event.home, event.moves
        self.hinted |= event.kind == "hinted"
        self._board = event.board
        if event.kind == "moved":
            self._depth += 1
        elif event.kind == "undone":
            size = self._collects.pop(self._depth, 1)
            self._depth -= 1
            if size > 1:
                self._collects[self._depth] = size - 1
        elif event.kind in SEAT_KINDS:
            self._change_seats(event)
        self._notify()

    def _read_seats(self) -> None:
        """Events hold no names, so a newcomer's is read from a fresh view."""
        self._seats_changed = True
        self._resync()

    def _change_seats(self, event: Event) -> None:
        self.shared = True
        if event.kind == "joined":
            self._read_seats()
        else:
            self.former_seats += tuple(seat for seat in self.seats if seat.id == event.player)
            self.seats = tuple(seat for seat in self.seats if seat.id != event.player)

    def _reset(self, view: View) -> None:
        self._resets += 1
        self._collects.clear()
        self._take_view(view)
        self._append(Event(self.seq, self.at, "reset", self.home, self.moves, board=self._board))
        if view.shared:
            self._read_seats()

    def _reopen(self, view: View) -> None:
        """Takes a fresh view of this game without letting it skip any event."""
        if (view.seq, view.at) == (self.seq, self.at):
            self._take_view(view)
        else:
            self._take_seats(view)
            self._resync()

    async def _resume(self) -> None:
        after = self.seq

        async def prepare() -> Request:
            nonlocal after
            after = self.seq
            return Watch(AUTO_ID, self.id, after, self.at)

        def accept(reply: Message) -> bool:
            """Tells whether the veil has lifted, so that the board must be rebuilt from the deal."""
            if "view" in reply:
                self._reset(parse(reply, ViewReply).view)
                return False
            missed = parse(reply, games.ResumeReply)
            self._update(missed, after)
            self.veiled = self._board is None
            return self.veiled and not missed.veiled

        if await self._connection.request_until_answered(prepare, accept):
            await self._connection.request_until_answered(
                Watch(AUTO_ID, self.id, after=0), self._take_history
            )
        if self._seats_changed:
            await self._connection.request_until_answered(
                Watch(AUTO_ID, self.id),
                lambda reply: self._take_seats(parse(reply, ViewReply).view),
            )

    async def _fetch_history(self) -> _History:
        history: _History = await self._connection.request(
            Watch(AUTO_ID, self.id, after=0), self._take_history
        )
        return history

    def _take_history(self, reply: Message) -> _History:
        update = parse(reply, UpdateReply)
        events = with_boards(self.variant, update.events)
        if len(events) >= self.seq and events[self.seq - 1].at == self.at:
            self._board = events[self.seq - 1].board
            self.veiled = self._board is None
            self._update(update, 0)
        else:
            self._resync()
        return events, len(self._log)


async def open_game(following: Following, request: Request) -> Game:
    """Sends a request that is answered with a view. A client has one `Game` for each game."""

    def accept(reply: Message) -> Game:
        view = parse(reply, ViewReply).view
        game = following.get(("game", view.id))
        if not isinstance(game, Game):
            return Game(following, view)
        game._reopen(view)
        return game

    await following.unwatch_unused()
    game: Game = await following.connection.request(request, accept)
    if game.variant not in VARIANTS and game.seated:
        following.connection.ask_for_legal_moves()
    if game._catching_up:
        await game.refresh()
    return game
