"""Your name, your devices and your data."""

import os
from pathlib import Path

from napoleon.protocol import accounts, players
from napoleon.protocol.accounts import Device

from ..connection import AUTO_ID
from ..export import save_export
from ..models import Pairing, Player
from .base import ClientBase


class AccountCalls(ClientBase):
    async def rename(self, name: str) -> Player:
        reply = await self._connection.ask(players.Rename(AUTO_ID, name), players.PlayerReply)
        player = self._connection.player = reply.player
        return player

    async def unlisted(self, change_to: bool | None = None) -> bool:
        """Whether your games stay out of public lists and TV."""
        request = players.Preferences(AUTO_ID, change_to)
        return (await self._connection.ask(request, players.PreferencesReply)).unlisted

    async def pair(self) -> Pairing:
        """A code that signs one more device in as you. It is good once, and for ten minutes."""
        reply = await self._connection.ask(accounts.PairNew(AUTO_ID, self.server), accounts.PairReply)
        return Pairing(reply.code, reply.expires_at, reply.link)

    async def devices(self) -> tuple[Device, ...]:
        return (await self._connection.ask(accounts.DevicesList(AUTO_ID), accounts.DevicesReply)).devices

    async def clear_devices(self) -> tuple[Device, ...]:
        """Signs out every token but this client's, and gives the device that is left."""
        return (await self._connection.ask(accounts.DevicesClear(AUTO_ID), accounts.DevicesReply)).devices

    async def export_data(self, path: str | os.PathLike[str]) -> None:
        """Writes everything about you to a zip file."""
        await save_export(self._connection, Path(path))

    async def forget(self, name: str) -> None:
        """Deletes you for good, and closes the client. `name` is your own, to confirm."""
        await self._connection.request(accounts.Forget(AUTO_ID, name))
        await self.close()
