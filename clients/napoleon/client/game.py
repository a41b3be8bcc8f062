"""A game that follows the server's stream, and the commands that add to it."""

import secrets
from asyncio import Lock
from collections.abc import AsyncIterator

from napoleon.protocol.codec import Message

from .board import Board, Event, read_event
from .errors import Forbidden, GameOver, Stale
from .following import Follower, Following
from .inputs import move_text
from .models import ENDED, Hint, Player, parse
from .retry import within


def new_key() -> str:
    return secrets.token_urlsafe(12)


class Game(Follower):
    """A game that you play or watch. Its attributes follow the server, and are for reading only."""

    def __init__(self, following: Following, view: Message) -> None:
        super().__init__(following, ("game", view["id"]))
        self.id: str = view["id"]
        self.variant: str = view["variant"]
        self.mode: str = view["mode"]
        self.date: str | None = view.get("date")
        self.race: str | None = view.get("race")
        self.closes_at: int | None = view.get("closes_at")
        self.started_at: int = view["started_at"]
        self._log: list[Event] = []
        self._resets = 0
        self._turn = Lock()
        self._show(view)

    def _show(self, view: Message) -> None:
        self.player: Player = parse(view["player"], Player)
        self.deal: str | None = view.get("deal")
        self.seq: int = view["seq"]
        self.at: int = view["at"]
        self.home: int = view["home"]
        self.moves: int = view["moves"]
        self.hinted: bool = view["hinted"]
        self.watchers: int = view["watchers"]
        self.veiled: bool = view["veiled"]
        self._board = Board.from_view(self.variant, view) if view.get("piles") else None
        self._settle(view)

    def _settle(self, state: Message) -> None:
        self.status: str = state["status"]
        self.legal: tuple[str, ...] = tuple(state.get("legal") or ())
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
            raise Forbidden("the cards stay veiled until your own game in this contest has ended")
        return self._board

    @property
    def over(self) -> bool:
        """Won, resigned or expired. A blocked game is not over, since moves can be taken back."""
        return self.status in ENDED

    @property
    def mine(self) -> bool:
        me = self._connection.player
        return me is not None and me.id == self.player.id

    async def move(self, move: str) -> tuple[Event, ...]:
        """Makes a move such as `t3-f1`, exactly once, and returns its events when they are stored."""
        return (await self._command("move", move=move_text(move)))[1]

    async def undo(self) -> tuple[Event, ...]:
        return (await self._command("undo"))[1]

    async def collect(self) -> tuple[Event, ...]:
        """Makes every foundation move that cannot cost the game."""
        return (await self._command("collect"))[1]

    async def resign(self) -> tuple[Event, ...]:
        return (await self._command("resign"))[1]

    async def hint(self) -> Hint:
        """Asks the solver for a winning move. The game counts as hinted from then on."""
        return parse((await self._command("hint"))[0], Hint)

    async def stuck(self) -> bool:
        """True only if no sequence of moves brings another card home or turns the stock."""
        return bool((await self._connection.request({"type": "stuck", "game": self.id}))["stuck"])

    async def refresh(self) -> None:
        """Catches up with the server, and lifts the veil if you may now see the cards."""
        self._fall_behind()
        async with within(self._connection.patience):
            await self._caught_up()
        if failure := self._failure or self._connection.failure:
            raise failure.with_traceback(None)

    async def history(self) -> tuple[Event, ...]:
        """Every event so far, from the deal on."""
        return (await self._whole_story())[0]

    def __aiter__(self) -> AsyncIterator[Event]:
        return self.events()

    async def events(self, *, from_start: bool = False) -> AsyncIterator[Event]:
        """Each event since the game was opened, or since its deal: once, in order, until the game is over."""
        cursor = 0
        if from_start:
            past, cursor = await self._whole_story()
            for event in past:
                yield event
        while True:
            if cursor < len(self._log):
                cursor += 1
                yield self._log[cursor - 1]
            elif self.over or self._stopped:
                return
            else:
                await self._next_change()

    async def _command(self, kind: str, **fields: str) -> tuple[Message, tuple[Event, ...]]:
        async with self._turn:
            seq, resets, logged = self.seq, self._resets, len(self._log)
            request = {"type": kind, "game": self.id, "seq": seq, "key": new_key(), **fields}

            async def prepare() -> Message:
                await self._caught_up()
                # In another history the same seq names another board, and the server could not tell.
                if self._resets != resets and self.seq <= seq:
                    raise Stale("the server has lost the last moves; the game goes on from an earlier board")
                return request

            def accept(reply: Message) -> tuple[Message, tuple[Event, ...]]:
                self._update(reply, seq)
                held = {event.seq: event for event in self._log[logged:] if event.kind != "reset"}
                events = (held.get(e["seq"]) or read_event(self.variant, None, e) for e in reply["events"])
                return reply, tuple(events)

            try:
                answer: tuple[Message, tuple[Event, ...]] = await self._connection.request(prepare, accept)
            except (Stale, GameOver):
                await self.refresh()
                raise
            return answer

    def _push(self, push: Message) -> None:
        if push["type"] == "update":
            self._update(push, self.seq)
        elif push["type"] == "reset":
            self._reset(push["view"])
        else:
            self.watchers = push["count"]

    def _update(self, update: Message, after: int) -> None:
        for fields in update["events"]:
            after = fields["seq"]
            if after > self.seq + 1 or (after == self.seq and fields["at"] != self.at):
                self._fall_behind()
                return
            if after > self.seq:
                self._append(read_event(self.variant, self._board, fields))
        if after == self.seq:
            self._settle(update)

    def _append(self, event: Event) -> None:
        self._log.append(event)
        self.seq, self.at, self.home, self.moves = event.seq, event.at, event.home, event.moves
        self.hinted |= event.kind == "hinted"
        self._board = event.board
        self._notify()

    def _reset(self, view: Message) -> None:
        self._resets += 1
        self._show(view)
        self._append(Event(self.seq, self.at, "reset", self.home, self.moves, board=self._board))

    def _reopen(self, view: Message) -> None:
        """Takes a fresh view of this game without letting it skip any event."""
        if (view["seq"], view["at"]) == (self.seq, self.at):
            self._show(view)
        else:
            self._fall_behind()

    async def _resume(self) -> None:
        after = self.seq

        async def prepare() -> Message:
            nonlocal after
            after = self.seq
            return {"type": "watch", "game": self.id, "after": after, "after_at": self.at}

        def accept(reply: Message) -> bool:
            if "view" in reply:
                self._reset(reply["view"])
                return False
            self._update(reply, after)
            self.veiled = self._board is None
            return self.veiled and not reply.get("veiled")

        if await self._connection.insist(prepare, accept):
            await self._connection.insist(self._from_the_deal(), self._retell)

    def _from_the_deal(self) -> Message:
        return {"type": "watch", "game": self.id, "after": 0}

    async def _whole_story(self) -> tuple[tuple[Event, ...], int]:
        story: tuple[tuple[Event, ...], int] = await self._connection.request(
            self._from_the_deal(), self._retell
        )
        return story

    def _retell(self, update: Message) -> tuple[tuple[Event, ...], int]:
        """Takes the whole stream. Returns its events, and the place in the log that follows them."""
        story: list[Event] = []
        for fields in update["events"]:
            story.append(read_event(self.variant, story[-1].board if story else None, fields))
        if len(story) >= self.seq and story[self.seq - 1].at == self.at:
            self._board = story[self.seq - 1].board
            self.veiled = self._board is None
            self._update(update, 0)
        else:
            self._fall_behind()
        return tuple(story), len(self._log)
