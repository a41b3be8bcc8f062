"""Fills the table of actions, and installs all that the host's page uses."""

from typing import NamedTuple

from napoleon.features.identity.accounts.deletion import Deletion
from napoleon.features.identity.clubs.clubs import Clubs
from napoleon.features.identity.players.admission import Admission
from napoleon.features.identity.players.model import Player
from napoleon.features.identity.players.names import clean_text
from napoleon.features.identity.players.players import Players, require_moderator
from napoleon.features.identity.profiles.history import Histories
from napoleon.features.play.games.games import Games
from napoleon.protocol import host as wire
from napoleon.protocol.messages import Ok
from napoleon.runtime.errors import Refusal
from napoleon.server.calls import Call
from napoleon.server.core import Core

from . import standard
from .actions import Actions, Order
from .directory import Directory, label
from .giving_up import add_giving_up
from .notices import Notices
from .report import Filed
from .reports import Reports
from .routes import HostRoutes
from .subjects import Subjects


class Host(NamedTuple):
    """Another feature adds an action with `@host.actions.add(name, host.subjects.game)`."""

    actions: Actions
    subjects: Subjects
    directory: Directory
    reports: Reports
    notices: Notices


def install_host(
    core: Core,
    players: Players,
    admission: Admission,
    clubs: Clubs,
    games: Games,
    histories: Histories,
    deletion: Deletion,
) -> Host:
    actions, directory = Actions(core), Directory(core, players, admission, clubs)
    subjects, reports = Subjects(directory, games), Reports(core, players)
    host = Host(actions, subjects, directory, reports, Notices(core, actions, players))
    standard.add_player_actions(actions, subjects.player, players, deletion)
    standard.add_game_actions(actions, subjects.game, players)
    standard.add_club_actions(actions, subjects.club, clubs)
    standard.add_invite_actions(actions, subjects.invite, players, admission)
    add_giving_up(actions, subjects.game, games)
    _reporting(core, players, games, host)
    HostRoutes(core, players, clubs, games, histories, actions, directory, reports, host.notices)

    # Free, so that nobody at a moderator's address can keep them from acting.
    @core.api.request(wire.HostAct, stores=0)
    async def act(call: Call, request: wire.HostAct) -> wire.HostActReply:
        by = require_moderator(await players.calling(call))
        outcome = await actions.run(request.action, request.subject or "", request.text or "", by=by)
        return wire.HostActReply(outcome)

    return host


def _reporting(core: Core, players: Players, games: Games, host: Host) -> None:
    @core.api.request(wire.Report)
    async def report(call: Call, request: wire.Report) -> Ok:
        author = await players.calling(call)
        if request.reason not in wire.REASONS:
            raise Refusal("bad_request", f"`reason` is one of {', '.join(wire.REASONS)}")
        player = await players.get(request.player)
        if player.deleted:
            raise players.repository.not_found()
        if player.id == author.id:
            raise Refusal("bad_request", "you cannot report yourself")
        if request.game is not None and player.id not in (await games.get(request.game)).players:
            raise Refusal("bad_request", "that player did not play that game")
        filed = Filed(author.id, player.id, request.reason, request.game, clean_text(request.note or ""))
        await host.reports.file(filed, call.caller.address)
        return Ok()

    @host.actions.add("close-reports", host.subjects.other_player)
    async def close(player: Player, order: Order) -> str:
        await host.reports.close_about(player.id)
        return f"The reports about {label(player)} are closed."
