"""A client's connection, and what the server says about itself."""

from collections.abc import Mapping, Sequence
from types import MappingProxyType
from typing import Literal, Self, TypeVar

import msgspec

from napoleon.protocol.checks import Check
from napoleon.protocol.codec import Message
from napoleon.protocol.players import Hello
from napoleon.protocol.service import VariantInfo, Variants

from ..connection import AUTO_ID, Connection
from ..errors import BadRequest, Closed, Forbidden
from ..following import Following
from ..models import Player
from ..routes import fetch_json

T = TypeVar("T")


class ClientBase:
    def __init__(
        self, servers: Sequence[str], hello: Hello | None, patience: float | None, heartbeat: float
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

    async def variants(self) -> Mapping[str, VariantInfo]:
        if self._variants is None:
            listed = (await self._get(Variants, "variants")).variants
            self._variants = MappingProxyType({variant.id: variant for variant in listed})
        return self._variants

    async def schema(self, kind: Literal["openapi", "asyncapi"]) -> Message:
        """The server's description of its routes, or of its socket."""
        return await self._get(Message, f"{kind}.json")

    async def check(self, request: str, **fields: object) -> None:
        """Raises if a request such as `rename` would be refused for its fields. It needs no player."""
        try:
            check = msgspec.convert({"id": AUTO_ID, "request": {**fields, "type": request, "id": 0}}, Check)
        except msgspec.ValidationError as error:
            raise BadRequest(str(error)) from None
        await self._connection.request(check)

    async def _get(self, model: type[T], *segments: str, **query: str | int | bool | None) -> T:
        return await fetch_json(self._connection, model, *segments, **query)

    def _own_id(self, needed_for: str) -> str:
        if self.player is None:
            raise Forbidden(f"an anonymous client has no {needed_for}")
        return self.player.id
