"""A stored game: the rules core's fold, with who plays it, in which contest, and when."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

import msgspec
from msgspec import Struct

from napoleon.players.history import Summary
from napoleon.rules import VARIANTS, Position, Variant, deal
from napoleon.rules.game import Event, Game, evolve
from napoleon.store.keys import FORMAT_VERSION
from napoleon.store.streams import Entry, require_known_format, unreadable

Mode = Literal["casual", "daily", "race"]


class Dealt(Struct, frozen=True, array_like=True, tag="dealt"):
    """The first event of `game:ID`. It is stored data: add fields only at the end, with defaults."""

    format: int
    variant: str
    deal: str
    piles: tuple[bytes, ...]
    player: str
    bot: bool
    mode: Mode
    contest: str | None
    """The daily's date or the race's id."""
    closes_at: int | None


class Contest(NamedTuple):
    mode: Mode
    id: str | None
    closes_at: int | None


CASUAL = Contest("casual", None, None)


def deal_for(player: str, bot: bool, variant: Variant, number: int, contest: Contest) -> Dealt:
    return Dealt(FORMAT_VERSION, variant.id, str(number), deal(variant, number).piles, player, bot, *contest)


class Best(NamedTuple):
    """The most cards ever home, and when that was first reached."""

    home: int
    moves: int
    ms: int


class GameState(Struct, frozen=True):
    id: str
    dealt: Dealt
    started_at: int
    game: Game
    at: int
    best: Best

    @classmethod
    def begin(cls, game_id: str, dealt: Dealt, at: int) -> "GameState":
        require_known_format(dealt.format)
        variant = VARIANTS[dealt.variant]
        if sorted(b"".join(dealt.piles)) != sorted(list(range(52)) * variant.decks):
            raise ValueError("the dealt cards are not whole decks")
        if len(dealt.piles) != len(variant.pile_names):
            raise ValueError("the dealt piles are not those of the variant")
        position = Position.of(variant, dealt.piles)
        return cls(game_id, dealt, at, Game(int(dealt.deal), position), at, Best(position.home, 0, 0))

    def after(self, event: Event, at: int) -> "GameState":
        game, best = evolve(self.game, event), self.best
        if game.position.home > best.home:
            best = Best(game.position.home, game.moves, at - self.started_at)
        return GameState(self.id, self.dealt, self.started_at, game, at, best)

    @property
    def variant(self) -> Variant:
        return self.game.position.variant

    @property
    def opening(self) -> Position:
        return Position.of(self.variant, self.dealt.piles)

    @property
    def date(self) -> str | None:
        return self.dealt.contest if self.dealt.mode == "daily" else None

    @property
    def race(self) -> str | None:
        return self.dealt.contest if self.dealt.mode == "race" else None

    def summary(self) -> Summary:
        game, dealt = self.game, self.dealt
        return Summary(
            id=self.id,
            variant=dealt.variant,
            mode=dealt.mode,
            date=self.date,
            race=self.race,
            status=game.status,
            home=game.position.home,
            moves=game.moves,
            hinted=game.hinted,
            started_at=self.started_at,
            at=self.at,
        )


Step = tuple[GameState | None, Event | Dealt, GameState]
"""An event between the states before and after it."""

_decode_dealt = msgspec.msgpack.Decoder(Dealt).decode
_decode_event = msgspec.msgpack.Decoder(Event).decode


def stream_of(game_id: str) -> str:
    return f"game:{game_id}"


def fold_entries(game_id: str, state: GameState | None, entries: Sequence[Entry]) -> list[Step]:
    steps: list[Step] = []
    for entry in entries:
        try:
            if state is None:
                dealt = _decode_dealt(entry.event)
                steps.append((None, dealt, GameState.begin(game_id, dealt, entry.at)))
            else:
                event = _decode_event(entry.event)
                steps.append((state, event, state.after(event, entry.at)))
        except (msgspec.DecodeError, ValueError, LookupError) as error:
            raise unreadable(stream_of(game_id), f"event {entry.seq}: {error!r}") from None
        state = steps[-1][2]
    return steps
