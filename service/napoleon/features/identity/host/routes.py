"""What the host's page reads."""

from collections.abc import Awaitable, Callable

from aiohttp import web
from msgspec import Struct

from napoleon.features.identity.clubs.clubs import Clubs
from napoleon.features.identity.players.model import Player
from napoleon.features.identity.players.players import Players
from napoleon.features.identity.profiles.history import Histories
from napoleon.features.play.games.games import Games
from napoleon.protocol import host as wire
from napoleon.protocol.limits import DEFAULT_PAGE
from napoleon.protocol.players import PlayerRef
from napoleon.runtime.turns import PAYER
from napoleon.server.core import Core
from napoleon.server.health import health
from napoleon.server.http import query_page

from .actions import Actions
from .census import Census
from .directory import Directory
from .log import Logged
from .notices import Notices
from .report import Report
from .reports import Reports


def _named(player: Player) -> PlayerRef:
    """With the name that a ban hides from others."""
    return PlayerRef(player.id, player.name, player.bot)


class HostRoutes:
    def __init__(
        self,
        core: Core,
        players: Players,
        clubs: Clubs,
        games: Games,
        histories: Histories,
        actions: Actions,
        directory: Directory,
        reports: Reports,
        notices: Notices,
    ) -> None:
        self._core, self._players, self._clubs, self._histories = core, players, clubs, histories
        self._actions, self._directory, self._reports, self._notices = actions, directory, reports, notices
        self._games = games
        self._census = Census(core)
        for read in (self.overview, self.players, self.reports, self.clubs, self.invites, self.log):
            self._add(read.__name__, read)

    def _add(self, name: str, read: Callable[[web.Request, Player], Awaitable[Struct]]) -> None:
        @self._core.api.route(f"/v1/host/{name}")
        async def route(request: web.Request) -> Struct:
            moderator = await self._players.moderating(request)
            PAYER.set(None)  # A search reads every player, which may be more than an address's allowance.
            return await read(request, moderator)

    async def overview(self, request: web.Request, moderator: Player) -> wire.Overview:
        online = sorted(await self._core.online.players())
        facts, problems = await health(self._core)
        counts = {
            "Online": len(online),
            "Players": await self._census.players(),
            "Games begun today": await self._census.games_today(),
        }
        counted = [(name, f"{count:,}") for name, count in counts.items()]
        return wire.Overview(
            tuple(problems),
            tuple(wire.Fact(*fact) for fact in (*counted, *facts)),
            tuple(map(_named, await self._players.all_shown(online[:DEFAULT_PAGE]))),
            tuple(await self._notices.blocked_words()),
        )

    async def players(self, request: web.Request, moderator: Player) -> wire.HostPlayers:
        offset, limit = query_page(request)
        if part := request.query.get("q", "").strip():
            found = await self._directory.players(part)
            total, page = len(found), found[offset:][:limit]
        else:
            total = await self._census.players()
            page = await self._players.repository.find_all(await self._census.newest(offset, limit))
        living = [player for player in page if not player.deleted]
        return wire.HostPlayers(total, tuple(await self._core.turns.map(self._player, living)))

    async def reports(self, request: web.Request, moderator: Player) -> wire.OpenReports:
        async def show(report: Report) -> wire.OpenReport | None:
            filed = report.filed
            author, about = await self._players.all_shown((filed.author, filed.player))
            # A moderator is not told who has reported them.
            if author.deleted or about.deleted or about.id == moderator.id:
                return None
            subject = await self._player(about)
            return wire.OpenReport(
                report.id, report.at, _named(author), subject, filed.reason, filed.game, filed.note
            )

        shown = await self._core.turns.map(show, await self._reports.open(*query_page(request)))
        return wire.OpenReports(tuple(filter(None, shown)))

    async def clubs(self, request: web.Request, moderator: Player) -> wire.HostClubs:
        offset, limit = query_page(request)
        page = (await self._directory.clubs(request.query.get("q", "")))[offset:][:limit]
        owners = await self._players.public(club.owner for club in page)
        return wire.HostClubs(
            tuple(wire.HostClub(c.id, c.name, owners[c.owner], len(c.members)) for c in page)
        )

    async def invites(self, request: web.Request, moderator: Player) -> wire.HostInvites:
        offset, limit = query_page(request)
        shown = []
        for invite, user in (await self._directory.invites())[::-1][offset:][:limit]:
            # A deletion erases the note in the store, but not in a node's cache.
            note, named = "" if user and user.deleted else invite.note, _named(user) if user else None
            shown.append(
                wire.HostInvite(invite.id, invite.issued_at, invite.bot, note, invite.withdrawn, named)
            )
        return wire.HostInvites(tuple(shown))

    async def log(self, request: web.Request, moderator: Player) -> wire.ActionLog:
        async def show(logged: Logged) -> wire.LoggedAction:
            order, name = logged.order, None
            if order.subject and order.about == "player":
                name = (await self._players.shown(order.subject)).name
            elif order.subject and order.about == "club":
                club = await self._clubs.repository.find_readable(order.subject)
                name = club.name if club else None
            by = _named(await self._players.shown(order.by)) if order.by else None
            return wire.LoggedAction(
                logged.at, order.action, by, order.about, order.subject, name, logged.refused
            )

        return wire.ActionLog(
            tuple(await self._core.turns.map(show, await self._actions.latest(*query_page(request))))
        )

    async def _player(self, player: Player) -> wire.HostPlayer:
        history, now = self._histories(player.id), self._core.clock()
        ended = await history.ended_games(player.public(), 0, 1, now)
        going = await self._games.find_all(await history.open_games(0, 3, now), within_reach=True)
        played_at = max([game.at for game in ended] + [game.at for game in going], default=None)
        flags = player.moderator, player.name_locked, player.excluded, player.banned
        return wire.HostPlayer(_named(player), player.joined_at, played_at, *flags)
