"""Everything about one player as a zip file: `player.json`, `games.json`, and `games/ID.txt` for records."""

import asyncio
from collections.abc import AsyncGenerator
from dataclasses import dataclass
from functools import partial
from tempfile import SpooledTemporaryFile
from typing import Any

import msgspec
from aiohttp import web

from napoleon.eventlog.errors import UnreadableStream
from napoleon.features.compete.matches.results import Results
from napoleon.features.compete.races.races import Races
from napoleon.features.compete.seasons.seasons import Seasons
from napoleon.features.identity.clubs.clubs import Clubs
from napoleon.features.identity.players.model import PLAYER, Joined, Player, Renamed
from napoleon.features.identity.profiles.history import Histories, History
from napoleon.features.play.games.games import Games
from napoleon.features.play.games.views import summary
from napoleon.features.play.puzzles.puzzles import Puzzles
from napoleon.protocol.codec import encode_json
from napoleon.server.core import Core

from .zip_stream import ZipStream, take

_SPOOL_BYTES = 1 << 18
Json = dict[str, Any]


@dataclass
class Export:
    _core: Core
    _clubs: Clubs
    _games: Games
    _seasons: Seasons
    _races: Races
    _histories: Histories
    _ratings: Results
    _puzzles: Puzzles

    async def pieces(self, request: web.Request, player: Player) -> AsyncGenerator[bytes, None]:
        history = self._histories(player.id, touched_only=True)
        spool = partial(SpooledTemporaryFile, _SPOOL_BYTES)
        with spool() as output, spool() as scratch, spool() as listed, ZipStream(output, scratch) as archive:
            own = msgspec.json.format(encode_json(await self._player(player, history)))
            archive.add("player.json", [own, b"\n"])
            yield b"".join(take(output))
            listed.write(b"[")
            separator = b"\n"
            async for game_id in history.game_ids():
                async with self._games.turn_to_fold(request):
                    game, record = await self._game(game_id, player)
                listed.write(separator + encode_json(game))
                separator = b",\n"
                if record:
                    archive.add(game["record"], [record.encode()])
                yield b"".join(take(output))
            listed.write(b"\n]\n")
            await asyncio.to_thread(archive.add, "games.json", take(listed))
            await asyncio.to_thread(archive.close)
            for piece in take(output):
                yield piece

    async def _player(self, player: Player, history: History) -> Json:
        core = self._core
        entries = await core.store.inventory.entries(PLAYER.stream(player.id))
        events = ((entry.at, PLAYER.decode(entry.event)) for entry in entries)
        return {
            "id": player.id,
            "name": player.name,
            "bot": player.bot,
            "exported_at": core.clock(),
            "names": [{"name": e.name, "since": at} for at, e in events if isinstance(e, Joined | Renamed)],
            "devices": [{"name": device.name, "added_at": device.added_at} for device in player.devices],
            "preferences": {"unlisted": player.unlisted},
            "streak": await history.streak(core.calendar),
            "statistics": await history.statistics(),
            "shared": await history.shared_figures(),
            "seasons": await self._seasons.of_player(player),
            "rating": await self._ratings.rating(player),
            "puzzle_rating": await self._puzzles.rating_if_any(player),
            "puzzles": await self._puzzles.of_player(player.id),
            "clubs": [
                {"id": club.id, "name": club.name, "owned": club.owner == player.id}
                for club in await self._clubs.of(player.id)
            ],
        }

    async def _game(self, game_id: str, player: Player) -> tuple[Json, str | None]:
        """A game's line in `games.json`, and its record unless its deal is secret."""
        try:
            state = await self._games.find(game_id)
        except UnreadableStream:
            state = None
        if state is None:
            return {"id": game_id, "damaged": True}, None
        shown = (await self._games.fair_play.visibility(state, None)).deal
        game: Json = {
            **summary(state),
            "guest": state.dealt.player != player.id,
            "voided": await self._games.is_voided(state),
            "record": f"games/{game_id}.txt" if shown else None,
            "progress": await self._games.progress(state),
        }
        if state.race and (race := await self._races.repository.find_readable(state.race)):
            game["race"] = race.id
            game["race_details"] = {
                "hosted": race.host == player.id,
                "entrants": len(race.entrants),
                "private": race.terms.private,
                "club": race.terms.club,
                "status": race.status,
            }
        return game, await self._games.record(state) if shown else None
