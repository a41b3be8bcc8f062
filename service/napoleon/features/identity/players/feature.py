"""Signing in, taking a name, and closing the sockets of a player who has been locked out."""

from contextlib import suppress
from functools import partial

from aiohttp import WSCloseCode, web

from napoleon.eventlog.policy import Policy
from napoleon.eventlog.upkeep import Reservation
from napoleon.live.signals import Signal
from napoleon.protocol.players import Hello, HelloReply, PlayerReply, Preferences, PreferencesReply, Rename
from napoleon.runtime.errors import Refusal
from napoleon.server.calls import Call, Identity
from napoleon.server.core import Core

from .admission import Admission
from .claims import NAME, claimable_forms
from .devices import device_name
from .doubles import DoubledNames
from .model import PLAYER, Player, Unlisted
from .players import Players, hashed, require_token

_PREFERENCE_BYTES = 100
_NAMES_IN_USE = Reservation[Player](
    user=PLAYER,
    uses=lambda player: () if player.deleted else map(NAME.stream, claimable_forms(player.name)),
    conflict=lambda player: (
        PLAYER.stream(player.id),
        f"{player.name} ({player.id}) has the name of a player in the backup; "
        "`napoleon admin rename` settles that",
    ),
)


class PlayerChanged(Signal, frozen=True):
    """The player has been deleted or ruled on, or has signed a device out."""

    player: str


def install_players(core: Core) -> tuple[Players, Admission]:
    players = Players(core)
    admission = Admission(core, players)
    core.upkeep.reservations[NAME.kind] = _NAMES_IN_USE
    core.upkeep.checks[PLAYER.kind].append(DoubledNames(players).check)
    _close_locked_out_sockets(core, players)

    async def player_of(request: web.Request) -> str | None:
        with suppress(Refusal):
            return await players.viewer_id(request)
        return None

    core.limits.player_of = player_of

    @core.api.request(Hello, stores=0)
    async def hello(call: Call, request: Hello) -> HelloReply:
        caller = call.caller
        await caller.detached_answered()  # Waiting requests must end as the player who sent them.
        device = device_name(caller.user_agent)
        if request.pair is not None:
            if request.token is not None:
                raise Refusal("bad_request", "give either `token` or `pair`")
            player, token = await admission.pair(request.pair, caller.address, device, request.key)
        elif request.token is not None:
            player, token = await players.authenticate(request.token), request.token.strip()
            await admission.require_welcome(player)
        else:
            admit = partial(core.limits.admit_player, caller.address, newcomer=caller.identity is None)
            player, token = await admission.join(
                request.invite, admit, bot=bool(request.bot), device=device, key=request.key
            )
        if caller.identity and caller.identity.id != player.id:
            core.hub.release(caller, only_personal=True)
        caller.identity = Identity(player.id, player.bot, hashed(token))
        return HelloReply(player.public(), token, core.clock())

    @core.api.request(Rename)
    async def rename(call: Call, request: Rename) -> PlayerReply:
        player = await players.calling(call)
        return PlayerReply((await players.rename(player.id, request.name)).public())

    @core.api.request(Preferences, stores=_PREFERENCE_BYTES)
    async def preferences(call: Call, request: Preferences) -> PreferencesReply:
        player = await players.calling(call)
        if request.unlisted is not None:
            player = await players.change(player.id, Unlisted(request.unlisted))
        return PreferencesReply(player.unlisted)

    return players, admission


def _close_locked_out_sockets(core: Core, players: Players) -> None:
    """A policy posts a signal, and every node checks its own sockets for that player."""

    def may_be_locked_out(before: Player | None, after: Player) -> bool:
        return bool(after.lockouts or after.rulings)

    async def post(player: Player) -> None:
        if may_be_locked_out(None, player):
            await core.signals.post(PlayerChanged(player.id))

    async def close(signals: set[PlayerChanged]) -> None:
        ids = {signal.player for signal in signals}
        # Reading a player also takes a deleted name out of this node's cache.
        found = await players.repository.find_all(ids)
        if changed := {player.id: player.public() for player in found if player.deleted or player.rulings}:
            core.hub.players_changed(changed)
            for forget in players.on_change:
                forget()
        affected = [(s, s.identity) for s in core.sessions if s.identity and s.identity.id in ids]
        for session, identity in affected:
            player = await players.shown(identity.id)
            try:
                require_token(player, identity.token_hash)
            except Refusal as refusal:
                core.tasks.spawn(session.close(WSCloseCode.POLICY_VIOLATION, refusal.message))

    core.delivery.add(Policy(name="lock-out", source=PLAYER, cares=may_be_locked_out, act=post))
    core.signals.on_posted(PlayerChanged, close)
