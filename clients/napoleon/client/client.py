"""`connect`, and everything that a client can ask."""

import os
from collections.abc import Mapping, Sequence
from datetime import datetime
from pathlib import Path
from types import MappingProxyType
from typing import Literal, Self

from napoleon.protocol import coach
from napoleon.protocol.accounts import Device, DevicesReply, PairReply
from napoleon.protocol.clubs import Clubs, ClubSummary
from napoleon.protocol.codec import Message
from napoleon.protocol.dailies import Day, Days, Standings, Today
from napoleon.protocol.games import Analysis, LiveGames, Summary, View
from napoleon.protocol.ghosts import Challenge, Challenges, Progress
from napoleon.protocol.lessons import Lesson, Lessons
from napoleon.protocol.limits import MAX_PRACTICE_MOVES
from napoleon.protocol.players import PlayerReply, PreferencesReply
from napoleon.protocol.profiles import Profile
from napoleon.protocol.races import Races
from napoleon.protocol.seasons import PlayerSeasons, Season
from napoleon.protocol.service import Info, VariantInfo, Variants
from napoleon.protocol.tv import Showing

from .club import Club, open_club
from .connection import Connection
from .errors import BadRequest, Closed, Forbidden, LimitReached
from .export import save_export
from .following import Feed, Following, open_feed
from .game import Game, new_key, open_game
from .inputs import deal_number, invitation, server_url, variant_id
from .models import ClubState, Lobby, Pairing, Player, RaceState, parse
from .race import Race, open_race
from .replay import Replay, with_boards
from .results import GameExport, ResultFeed
from .retry import within
from .routes import fetch, fetch_json, upload_record
from .shared_table import read_table_link
from .tables import fetch_csv

_ANALYSIS_PATIENCE = 60


def connect(
    server: str | Sequence[str] | None = None,
    *,
    token: str | None = None,
    bot: bool = False,
    invite: str | None = None,
    anonymous: bool = False,
    patience: float | None = None,
    heartbeat: float = 10,
    compact: bool = False,
    pair: str | None = None,
) -> "Client":
    """A client, to be opened with `async with`.

    server: an address, or several nodes of one service to try in turn. Default: `$NAPOLEON_SERVER`.
    token: who you are. Without one the server makes a new player, marked as a `bot` if you say so.
    anonymous: only watch, as nobody.
    patience: the seconds after which a request raises `Unavailable`. Default: keep trying.
    heartbeat: the seconds of silence after which the socket is tested with a ping.
    compact: has no effect.
    pair: a code from `Client.pair` or a profile page, to become that player with a token of your own.
    """
    if pair is not None and (token or anonymous):
        raise BadRequest("`pair` goes with neither `token` nor `anonymous`")
    servers = [server] if server is None or isinstance(server, str) else list(server) or [""]
    fields = {"token": token, "bot": bot or None, "invite": invite, "pair": pair}
    hello = None if anonymous else {"type": "hello", **fields}
    return Client([server_url(address) for address in servers], hello, patience, heartbeat)


class Client:
    """Made by `connect`. Any number of tasks may share one."""

    def __init__(
        self, servers: Sequence[str], hello: Message | None, patience: float | None, heartbeat: float
    ) -> None:
        self._settings = servers, hello, patience, heartbeat
        self._opened: Following | None = None
        self._variants: Mapping[str, VariantInfo] | None = None

    async def __aenter__(self) -> Self:
        self._opened = Following(Connection(*self._settings))
        try:
            await self._connection.open()
        except BaseException:
            await self.close()
            raise
        return self

    async def __aexit__(self, *_: object) -> None:
        await self.close()

    async def close(self) -> None:
        if self._opened:
            await self._connection.close()

    @property
    def _following(self) -> Following:
        if self._opened is None:
            raise Closed("the client is not open; use `async with connect() as client`")
        return self._opened

    @property
    def _connection(self) -> Connection:
        return self._following.connection

    @property
    def server(self) -> str:
        return self._connection.server

    @property
    def player(self) -> Player | None:
        """None if the client is anonymous."""
        return self._connection.player

    @property
    def token(self) -> str | None:
        """Pass it to `connect` to be the same player again. Keep it secret."""
        return self._connection.token

    @property
    def connected(self) -> bool:
        """False while the client is reconnecting."""
        return self._connection.connected

    def now(self) -> int:
        """The server's clock, in Unix milliseconds."""
        return self._connection.now()

    async def rename(self, name: str) -> Player:
        reply = await self._connection.request({"type": "rename", "name": name})
        player = self._connection.player = parse(reply, PlayerReply).player
        return player

    async def check(self, request: str, **fields: object) -> None:
        """Raises if a request such as `rename` would be refused for its fields. It needs no player."""
        await self._connection.request({"type": "check", "request": {**fields, "type": request, "id": 0}})

    async def pair(self) -> Pairing:
        """A code that signs one more device in as you. It is good once, and for ten minutes."""
        reply = parse(await self._connection.request({"type": "pair.new", "site": self.server}), PairReply)
        return Pairing(reply.code, reply.expires_at, reply.link)

    async def devices(self) -> tuple[Device, ...]:
        return parse(await self._connection.request({"type": "devices.list"}), DevicesReply).devices

    async def clear_devices(self) -> tuple[Device, ...]:
        """Signs out every token but this client's, and gives the device that is left."""
        return parse(await self._connection.request({"type": "devices.clear"}), DevicesReply).devices

    async def export_data(self, path: str | os.PathLike[str]) -> None:
        """Writes everything about you to a zip file."""
        await save_export(self._connection, Path(path))

    async def forget(self, name: str) -> None:
        """Deletes you for good, and closes the client. `name` is your own, to confirm."""
        await self._connection.request({"type": "forget", "name": name})
        await self.close()

    async def new(self, variant: str, deal: int | str | None = None, *, winnable: bool = False) -> Game:
        """Starts a casual game: this deal, any deal, or one that is proven winnable."""
        fields = {"variant": variant_id(variant), "deal": deal_number(deal), "winnable": winnable or None}
        return await open_game(self._following, {"type": "new", "key": new_key(), **fields})

    async def practise(self, replay: Replay, seq: int | None = None) -> Game:
        """Starts a practice game from a replay's board after event `seq`, or from its last."""
        seq = len(replay.events) if seq is None else seq
        if not 0 < seq <= len(replay.events):
            raise BadRequest(f"that game's events run from 1 to {len(replay.events)}")
        request: Message = {"type": "new", "key": new_key(), "variant": replay.variant.id}
        if replay.game:
            request["origin"] = {"game": replay.game, "seq": seq}
        elif len(moves := replay.line(seq)) > MAX_PRACTICE_MOVES:
            raise LimitReached(f"a practice game begins at most {MAX_PRACTICE_MOVES:,} moves from its deal")
        else:
            request |= {"deal": replay.deal, "moves": moves}
        return await open_game(self._following, request)

    async def daily(self, variant: str, date: str | None = None) -> Game:
        """Begins or resumes your one attempt at today's deal. An earlier `date` only resumes."""
        return await open_game(
            self._following, {"type": "daily", "variant": variant_id(variant), "date": date}
        )

    async def watch(self, game_id: str) -> Game:
        """Follows any game. If it is your own, you can play on."""
        return await open_game(self._following, {"type": "watch", "game": game_id})

    async def join_table(self, link: str) -> Game:
        """Takes a seat at a shared game, with the link that its owner has sent."""
        game_id, code = read_table_link(link)
        return await open_game(self._following, {"type": "table.join", "game": game_id, "code": code})

    async def race_ghost(self, game_id: str) -> Game:
        """Starts a game on the deal of an ended one, to race its recorded progress."""
        variant = (await fetch_json(self._connection, View, "games", game_id)).variant
        return await open_game(
            self._following, {"type": "new", "key": new_key(), "variant": variant, "ghost": game_id}
        )

    async def progress(self, game_id: str) -> tuple[tuple[int, ...], ...]:
        """`(ms, home, moves)` after each event of any game, veiled or not."""
        return (await fetch_json(self._connection, Progress, "games", game_id, "progress")).progress

    async def challenge(self, game_id: str, ghost: str | None = None) -> Challenge:
        """How a game stands against its ghost, or against another attempt at the same daily."""
        return await fetch_json(self._connection, Challenge, "games", game_id, "challenge", ghost=ghost)

    async def challengers(
        self, game_id: str | None = None, *, limit: int = 50, offset: int = 0
    ) -> tuple[Challenge, ...]:
        """Who has raced a game, newest first; by default, the others who have raced any of yours."""
        if game_id is None and self.player is None:
            raise Forbidden("an anonymous client has no games")
        owner = ("players", self.player.id) if self.player and game_id is None else ("games", str(game_id))
        page = await fetch_json(
            self._connection, Challenges, *owner, "challengers", limit=limit, offset=offset
        )
        return page.challenges

    async def new_race(
        self,
        variant: str,
        deal: int | str | None = None,
        *,
        seconds: int | None = None,
        exhibition: bool = False,
        private: bool = False,
        club: str | None = None,
        starts_at: int | datetime | None = None,
        capacity: int | None = None,
        bots: bool = True,
    ) -> Race:
        """Opens a race with you as its host and first entrant. `starts_at` may be in Unix milliseconds."""
        if isinstance(starts_at, datetime):
            starts_at = round(starts_at.timestamp() * 1000)
        entry = {"private": private, "club": club, "starts_at": starts_at, "capacity": capacity, "bots": bots}
        fields = {"variant": variant_id(variant), "deal": deal_number(deal), "seconds": seconds}
        return await open_race(
            self._following,
            {"type": "race.new", "key": new_key(), "exhibition": exhibition, **fields, **entry},
        )

    async def join_race(self, race_id: str) -> Race:
        race = await self.watch_race(race_id)
        await race.join()
        return race

    async def watch_race(self, race_id: str) -> Race:
        return await open_race(self._following, {"type": "race.watch", "race": race_id})

    async def watch_lobby(self, *, distinct: bool = False) -> Feed[Lobby]:
        """The live games and the open races. A second call ends the first. `distinct` has no effect."""
        watch = {"type": "lobby.watch"}
        feed: Feed[Lobby] = await self._connection.request(
            watch, lambda reply: Feed(self._following, ("lobby", ""), watch, lambda m: parse(m, Lobby), reply)
        )
        return feed

    async def watch_tv(self, variant: str | None = None, player_id: str | None = None) -> Feed[Showing]:
        """The game most worth watching, of all or of one variant or player. A second call ends the first."""
        watch = {"type": "tv.watch", "variant": variant and variant_id(variant), "player": player_id}
        feed: Feed[Showing] = await self._connection.request(
            watch, lambda reply: Feed(self._following, ("tv", ""), watch, lambda m: parse(m, Showing), reply)
        )
        return feed

    async def unlisted(self, change_to: bool | None = None) -> bool:
        """Whether your games stay out of the live list and TV."""
        reply = await self._connection.request({"type": "preferences", "unlisted": change_to})
        return parse(reply, PreferencesReply).unlisted

    async def reactions(self) -> tuple[str, ...]:
        """What `Game.react` takes."""
        return (await fetch_json(self._connection, Info, "info")).reactions

    async def watch_standings(
        self, variant: str, date: str | None = None, *, bots: bool | None = None, club: str | None = None
    ) -> Feed[Standings]:
        """A daily's table, live. A second call ends the first feed."""
        fields = {"variant": variant_id(variant), "date": date, "bots": self._table(bots), "club": club}
        return await open_feed(self._following, "daily", fields, lambda m: parse(m["daily"], Standings))

    async def standings(
        self,
        variant: str,
        date: str | None = None,
        *,
        bots: bool | None = None,
        club: str | None = None,
        limit: int = 50,
        offset: int = 0,
    ) -> Standings:
        """A page of a daily's table: by default today's, and the one that you would be ranked in."""
        path = "daily", variant_id(variant), date or "today"
        return await fetch_json(
            self._connection, Standings, *path, bots=self._table(bots), club=club, limit=limit, offset=offset
        )

    async def season(
        self,
        season: str = "week",
        *,
        variant: str | None = None,
        bots: bool | None = None,
        club: str | None = None,
        limit: int = 50,
        offset: int = 0,
    ) -> Season:
        """A page of the `week`, the `month`, or one such as `2026-W52`. `variant` may be `featured`."""
        table = self._season_table(variant, bots, club)
        return await fetch_json(
            self._connection, Season, "seasons", season, **table, limit=limit, offset=offset
        )

    async def watch_season(
        self,
        season: str = "week",
        *,
        variant: str | None = None,
        bots: bool | None = None,
        club: str | None = None,
    ) -> Feed[Season]:
        """A season's table, live. A second call ends the first feed."""
        fields = {"season": season, **self._season_table(variant, bots, club)}
        return await open_feed(self._following, "season", fields, lambda m: parse(m["season"], Season))

    def _season_table(self, variant: str | None, bots: bool | None, club: str | None) -> Message:
        return {"variant": variant and variant_id(variant), "bots": self._table(bots), "club": club}

    async def player_seasons(self, player_id: str) -> PlayerSeasons:
        """A player's points for each day, and podium places in finished seasons."""
        return await fetch_json(self._connection, PlayerSeasons, "players", player_id, "seasons")

    async def csv(self, table: Standings | Season | RaceState, *, score: bool = False) -> bytes:
        """The whole of a table as it stands now, or with `score` a rematch's score, for a spreadsheet."""
        return await fetch_csv(self._connection, table, score)

    async def new_club(self, name: str) -> Club:
        return await open_club(self._following, {"type": "club.new", "key": new_key(), "name": name})

    async def join_club(self, club: str, code: str | None = None) -> Club:
        """Joins with an invitation link, or with a club's id and its code."""
        club, code = invitation(club) if code is None else (club, code)
        return await open_club(self._following, {"type": "club.join", "club": club, "code": code})

    async def club(self, club_id: str) -> Club:
        """One of your clubs."""
        return Club(self._following, await fetch_json(self._connection, ClubState, "clubs", club_id))

    async def clubs(self) -> tuple[ClubSummary, ...]:
        return (await fetch_json(self._connection, Clubs, "clubs")).clubs

    def _table(self, bots: bool | None) -> bool:
        return bool(self.player and self.player.bot) if bots is None else bots

    async def today(self) -> Today:
        """Today's nine dailies, with your attempt at each."""
        return await fetch_json(self._connection, Today, "daily")

    async def days(self, variant: str, *, limit: int = 50, offset: int = 0) -> tuple[Day, ...]:
        """A variant's dailies, newest first."""
        page = await fetch_json(
            self._connection, Days, "daily", variant_id(variant), limit=limit, offset=offset
        )
        return page.days

    async def variants(self) -> Mapping[str, VariantInfo]:
        if self._variants is None:
            listed = (await fetch_json(self._connection, Variants, "variants")).variants
            self._variants = MappingProxyType({variant.id: variant for variant in listed})
        return self._variants

    async def lessons(self) -> tuple[Lesson, ...]:
        """The course for a first visit, in order."""
        return (await fetch_json(self._connection, Lessons, "lessons")).lessons

    async def schema(self, kind: Literal["openapi", "asyncapi"]) -> Message:
        """The server's description of its routes, or of its socket."""
        return await fetch_json(self._connection, Message, f"{kind}.json")

    async def games(self, *, limit: int = 50, offset: int = 0, distinct: bool = False) -> tuple[Summary, ...]:
        """Each player's latest live game. `distinct` has no effect."""
        page = {"limit": limit, "offset": offset}
        return (await fetch_json(self._connection, LiveGames, "games", **page)).games

    async def races(
        self, *, status: str = "open", club: str | None = None, limit: int = 50, offset: int = 0
    ) -> tuple[RaceState, ...]:
        """The public races, or a club's, that are `open`, `running` or `finished`."""
        query: dict[str, str | int | None] = {
            "status": status,
            "club": club,
            "limit": limit,
            "offset": offset,
        }
        return (await fetch_json(self._connection, Races, "races", **query)).races

    async def race(self, race_id: str) -> RaceState:
        """A race as it stands, with all its entrants."""
        return await fetch_json(self._connection, RaceState, "races", race_id)

    async def profile(
        self, player_id: str | None = None, *, limit: int = 50, offset: int = 0, touched: bool = False
    ) -> Profile:
        """A player's streak, statistics and games; by default yours. `touched` has no effect."""
        if player_id is None:
            if self.player is None:
                raise Forbidden("an anonymous client has no profile")
            player_id = self.player.id
        return await fetch_json(self._connection, Profile, "players", player_id, limit=limit, offset=offset)

    def results(self, after: str | None = None, *, follow: bool = True) -> ResultFeed:
        """Every ended game, from the first or from a feed's `cursor`. With `follow`, it waits for more."""
        return ResultFeed(self._connection, after, follow)

    def export_games(self, player_id: str | None = None) -> GameExport:
        """Every game that has ended, or one player's, with its moves and times where those are public."""
        return GameExport(self._connection, player_id)

    async def record(self, game_id: str) -> str:
        """A game's record, as text."""
        return (await fetch(self._connection, "games", game_id, "record")).decode(errors="replace")

    async def analysis(self, game_id: str) -> Analysis:
        """Where an ended game was lost. Without a `patience`, a busy solver is tried for a minute."""
        async with within(self._connection.patience or _ANALYSIS_PATIENCE):
            return await fetch_json(self._connection, Analysis, "games", game_id, "analysis")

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
        return await self._replay_of(await fetch_json(self._connection, coach.Replay, *path))

    async def open_record(self, record: bytes | str) -> Replay:
        """Like `Replay.from_record`, but read by the server, which may know more variants."""
        return await self._replay_of(await upload_record(self._connection, coach.Replay, record, "records"))

    async def analyse_record(self, record: bytes | str) -> Analysis:
        """Like `analysis`, for a record. Its game need not have ended."""
        async with within(self._connection.patience or _ANALYSIS_PATIENCE):
            return await upload_record(self._connection, Analysis, record, "records", "analysis")

    async def _replay_of(self, sent: coach.Replay) -> Replay:
        variant = (await self.variants())[sent.variant]
        return Replay(variant, sent.deal, sent.player, with_boards(sent.variant, sent.events))
