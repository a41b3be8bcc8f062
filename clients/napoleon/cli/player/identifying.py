"""The work of `napoleon account` and `whoami`. Loaded late, since the SDK is slow to import."""

import sys
from contextlib import AbstractAsyncContextManager
from datetime import datetime
from pathlib import Path

from napoleon.client import Client, Unauthorized, connect, server_url
from napoleon.runtime.qr import qr_code
from napoleon.terminal import words
from napoleon.terminal.identity import PATIENCE, load_token, save_token, sign_in, token_path
from napoleon.terminal.lines import say


def _as_saved_player(server: str | None) -> AbstractAsyncContextManager[Client]:
    """Unlike a game, none of these commands should make a player."""
    if load_token(address := server_url(server)) is None:
        raise Unauthorized(f"you have no player on {address}; `napoleon account join CODE` brings one here")
    return sign_in(server)


async def pair(server: str | None) -> None:
    async with _as_saved_player(server) as client:
        offer = await client.pair()
    say(
        offer.code,
        f"Within ten minutes, open {offer.link} on the other device,",
        f"or run there: napoleon account join {offer.link}",
    )
    if offer.link and sys.stdout.isatty():
        print(*qr_code(offer.link, sys.stdout), sep="\n")


async def join(server: str | None, code: str) -> None:
    address = server_url(server)
    earlier = load_token(address)
    async with connect(address, pair=code, patience=PATIENCE) as client:
        assert client.player and client.token
        save_token(address, client.token)
        say(f"You are {words.name(client.player)} on {address}")
    if earlier:
        say(f"The token that was here is kept in {token_path(address)}.old")


async def devices(server: str | None, clear: bool) -> None:
    async with _as_saved_player(server) as client:
        for device in await (client.clear_devices() if clear else client.devices()):
            added = datetime.fromtimestamp(device.added_at / 1000).date()
            say(f"{added}  {device.name or 'A device'}{' (this one)' * device.current}")


async def export(server: str | None, file: Path) -> None:
    async with _as_saved_player(server) as client:
        await client.export_data(file)
    say(f"Wrote {file}")


async def delete(server: str | None, name: str) -> None:
    async with _as_saved_player(server) as client:
        await client.forget(name)
    token_path(client.server).unlink(missing_ok=True)
    say("Your player is deleted.")


async def whoami(
    server: str | None, invite: str | None, token: str | None, name: str | None, show_token: bool
) -> None:
    if name is not None:
        # First, so that a refused name neither makes a player nor replaces the saved one.
        chosen = load_token(server_url(server)) if token is None else token
        async with connect(server, token=chosen, anonymous=not chosen, patience=PATIENCE) as client:
            await client.check("rename", name=name)
    async with sign_in(server, invite=invite, token=token) as client:
        if name is not None:
            await client.rename(name)
        assert client.player and client.token
        if show_token:
            say(client.token)
        else:
            say(f"{words.name(client.player)}, player {client.player.id} on {client.server}")
            say(f"Your token is in {token_path(client.server)}")
