"""The one place that decides what a viewer may see of a game."""

from collections.abc import Awaitable, Callable

from msgspec import Struct
from msgspec.structs import replace

from napoleon.eventlog.repository import Repository
from napoleon.features.identity.players.players import Players
from napoleon.runtime.errors import Refusal
from napoleon.server.calls import Caller

from .model import Command, Event, GameState


class Visibility(Struct, frozen=True):
    board: bool
    legal: bool
    """True for those alone who may move."""
    deal: bool
    insider: bool = False
    """The game is in a private race, whose id the viewer may know."""
    contestant: bool = False
    """The viewer is still playing in this game's contest, and so must not be sent cheers."""
    knows_rules: bool = False
    """The viewer may move, and works the legal moves out, so updates need not list them."""

    def on(self, socket: object) -> "Visibility":
        """The same for one socket. Spectators get no list anyway, so all of them still share a frame."""
        spared = self.legal and isinstance(socket, Caller) and socket.knows_rules
        return replace(self, knows_rules=True) if spared else self


OWN = Visibility(board=True, legal=True, deal=False)
"""For the reply to a command, which only one who plays the game can have given."""
OWN_WITH_RULES = replace(OWN, knows_rules=True)
OPEN = Visibility(board=True, legal=False, deal=True)
"""For moves that are not stored: an uploaded record, or the solver's line on a deal that is public."""


class ContestFacts(Struct, frozen=True):
    """What a daily or a race knows about itself and one viewer."""

    closed: bool = False
    """Its closing is stored. The time alone is not enough, since a clock can be set back."""
    shown: bool = False
    """It is an exhibition that the viewer may attend."""
    viewers_game: str | None = None
    """The id that the viewer's own game in it has, or would have."""
    insider: bool = False
    """The viewer has entered this private race, or is a member of the club that holds it."""


def casual_visibility(state: GameState, viewer: str | None) -> Visibility:
    """Outside a contest the answer needs no read, so it can be asked again whenever the seats change."""
    assert state.dealt.closes_at is None
    return Visibility(board=True, legal=state.plays(viewer), deal=True)


class FairPlay:
    def __init__(self, games: Repository[GameState, Event, Command], players: Players) -> None:
        self.contests: dict[str, Callable[[GameState, str | None], Awaitable[ContestFacts]]] = {}
        """By mode. Each kind of contest adds its own."""
        self._games = games
        self._players = players

    async def visibility(self, state: GameState, viewer: str | None) -> Visibility:
        visibility = await self._of_cards(state, viewer)
        if state.dealt.private and viewer and (await self.contests["race"](state, viewer)).insider:
            return replace(visibility, insider=True)
        return visibility

    async def _of_cards(self, state: GameState, viewer: str | None) -> Visibility:
        dealt = state.dealt
        own = viewer == dealt.player
        if dealt.closes_at is None:
            return casual_visibility(state, viewer)
        contest = await self.contests[dealt.mode](state, viewer)
        if contest.closed or own or (contest.shown and not contest.viewers_game):
            return Visibility(
                board=True, legal=own, deal=contest.closed, contestant=own and not contest.closed
            )
        attempt = await self._games.find_readable(contest.viewers_game) if contest.viewers_game else None
        outcome = attempt.game.outcome if attempt else None
        # Resigning must not lift the veil: a guest who is made for the purpose could fetch a line to copy.
        board = outcome == "won" or (contest.shown and outcome is not None)
        if viewer and outcome and not board:
            board = (await self._players.shown(viewer)).moderator
        return Visibility(board=board, legal=False, deal=False, contestant=bool(attempt) and not outcome)

    async def require_closed(self, state: GameState) -> None:
        """For records and analyses, which give the deal away."""
        if not (await self.visibility(state, None)).deal:
            raise Refusal(
                "forbidden", f"this game's deal stays secret until its {state.dealt.mode} has closed"
            )
