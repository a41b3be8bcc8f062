"""`connect`, and the client that it gives."""

import secrets
from collections.abc import Sequence

from napoleon.protocol.players import Hello

from .calls.account import AccountCalls
from .calls.competing import CompetingCalls
from .calls.hosting import HostingCalls
from .calls.playing import PlayingCalls
from .calls.puzzles import PuzzleCalls
from .calls.watching import WatchingCalls
from .connection import AUTO_ID
from .errors import BadRequest
from .inputs import server_url


class Client(AccountCalls, PlayingCalls, CompetingCalls, PuzzleCalls, WatchingCalls, HostingCalls):
    """Made by `connect`. Any number of tasks may share one."""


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
) -> Client:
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
    hello = (
        None if anonymous else Hello(AUTO_ID, token, bot or None, invite, pair, key=secrets.token_urlsafe(24))
    )
    return Client([server_url(address) for address in servers], hello, patience, heartbeat)
