"""Games as they are played, and as they are replayed and reviewed."""

from napoleon.protocol import coach
from napoleon.protocol.games import Analysis, LiveGames, Summary, Watch
from napoleon.protocol.lobby import LobbyUnwatch, LobbyWatch
from napoleon.protocol.profiles import Profile
from napoleon.protocol.service import Info
from napoleon.protocol.tv import Showing, TvUnwatch, TvWatch

from ..board import with_boards
from ..connection import AUTO_ID
from ..following import Feed, open_feed
from ..game import Game, open_game
from ..inputs import variant_id
from ..models import Lobby, parse
from ..replay import Replay
from ..results import GameExport, ResultFeed
from ..retry import within
from ..routes import fetch, upload_record
from .base import ClientBase

_ANALYSIS_PATIENCE = 60


class WatchingCalls(ClientBase):
    async def watch(self, game_id: str) -> Game:
        """Follows any game. If it is your own, you can play on."""
        return await open_game(self._following, Watch(AUTO_ID, game_id))

    async def games(self, *, limit: int = 50, offset: int = 0, distinct: bool = False) -> tuple[Summary, ...]:
        """Each player's latest live game. `distinct` has no effect."""
        return (await self._get(LiveGames, "games", limit=limit, offset=offset)).games

    async def watch_lobby(self, *, distinct: bool = False) -> Feed[Lobby]:
        """The live games and the open races. A second call ends the first. `distinct` has no effect."""
        watch, unwatch = LobbyWatch(AUTO_ID), LobbyUnwatch(AUTO_ID)
        return await open_feed(self._following, watch, unwatch, lambda message: parse(message, Lobby))

    async def watch_tv(self, variant: str | None = None, player_id: str | None = None) -> Feed[Showing]:
        """The game most worth watching, of all or of one variant or player. A second call ends the first."""
        watch, unwatch = TvWatch(AUTO_ID, variant and variant_id(variant), player_id), TvUnwatch(AUTO_ID)
        return await open_feed(self._following, watch, unwatch, lambda message: parse(message, Showing))

    async def reactions(self) -> tuple[str, ...]:
        """What `Game.react` takes."""
        return (await self._get(Info, "info")).reactions

    async def profile(
        self, player_id: str | None = None, *, limit: int = 50, offset: int = 0, touched: bool = False
    ) -> Profile:
        """A player's streak, statistics and games; by default yours. `touched` has no effect."""
        player_id = self._own_id("profile") if player_id is None else player_id
        return await self._get(Profile, "players", player_id, limit=limit, offset=offset)

    def results(self, after: str | None = None, *, follow: bool = True) -> ResultFeed:
        """Every ended game, from the first or from a feed's `cursor`. With `follow`, it waits for more."""
        return ResultFeed(self._connection, after, follow)

    def export_games(self, player_id: str | None = None) -> GameExport:
        """Every game that has ended, or one player's, with its moves and times where those are public."""
        return GameExport(self._connection, player_id)

    async def record(self, game_id: str) -> str:
        """A game's record, as text."""
        return (await fetch(self._connection, "games", game_id, "record")).decode(errors="replace")

    async def replay(self, game_id: str) -> Replay:
        """A game so far, to step through. Raises `Forbidden` while it is veiled."""
        game = await self.watch(game_id)
        events = await game.history()
        if game.shared:
            await game.refresh()  # For the name of a guest who has just joined.
        variant = (await self.variants())[game.board.variant]
        return Replay(variant, game.deal, game.player.name, events, game.id, game.seats + game.former_seats)

    async def daily_replay(self, variant: str, date: str) -> Replay:
        """A closed day's winning line."""
        path = "daily", variant_id(variant), date, "replay"
        return await self._replay_of(await self._get(coach.Replay, *path))

    async def open_record(self, record: bytes | str) -> Replay:
        """Like `Replay.from_record`, but read by the server, which may know more variants."""
        return await self._replay_of(await upload_record(self._connection, coach.Replay, record, "records"))

    async def analysis(self, game_id: str) -> Analysis:
        """Where an ended game was lost. Without a `patience`, a busy solver is tried for a minute."""
        async with within(self._connection.patience or _ANALYSIS_PATIENCE):
            return await self._get(Analysis, "games", game_id, "analysis")

    async def analyse_record(self, record: bytes | str) -> Analysis:
        """Like `analysis`, for a record. Its game need not have ended."""
        async with within(self._connection.patience or _ANALYSIS_PATIENCE):
            return await upload_record(self._connection, Analysis, record, "records", "analysis")

    async def _replay_of(self, sent: coach.Replay) -> Replay:
        variant = (await self.variants())[sent.variant]
        return Replay(variant, sent.deal, sent.player, with_boards(sent.variant, sent.events))
