"""Reporting a player, and what a moderator can do."""

from typing import Literal

from napoleon.protocol import host
from napoleon.protocol.codec import Message
from napoleon.protocol.messages import Ok
from napoleon.protocol.service import Info

from ..connection import AUTO_ID
from .base import ClientBase


class HostingCalls(ClientBase):
    async def info(self) -> Info:
        """The server's settings, and its host's announcement, house rules and contact address."""
        return await self._get(Info, "info")

    async def report(
        self,
        player: str,
        reason: Literal["name", "cheating", "other"],
        *,
        game: str | None = None,
        note: str | None = None,
    ) -> None:
        await self._connection.ask(host.Report(AUTO_ID, player, reason, game, note), Ok)

    async def host_act(self, action: str, subject: str | None = None, text: str | None = None) -> str:
        """For a moderator: does an action such as `ban`, and says what came of it."""
        request = host.HostAct(AUTO_ID, action, subject, text)
        return (await self._connection.ask(request, host.HostActReply)).outcome

    async def host_read(self, *path: str, **query: str | int) -> Message:
        """For a moderator: the body of a route under `/v1/host`, such as `players`."""
        return await self._get(Message, "host", *path, **query)
