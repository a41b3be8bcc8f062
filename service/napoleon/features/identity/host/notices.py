"""What the host writes for everyone: the announcement, the house rules, a contact, and blocked words."""

from napoleon.features.identity.players.names import clean_text
from napoleon.features.identity.players.players import Players
from napoleon.live.polled import PolledTopic
from napoleon.protocol import host as wire
from napoleon.server.calls import Call
from napoleon.server.core import Core

from .actions import Actions, Order
from .house import HOUSE, HOUSE_ID, MAX_LENGTHS, Field, House, Written


class AnnouncementTopic(PolledTopic[wire.AnnouncementPush]):
    interval = 30
    """Only for a change that the stream did not announce."""

    def __init__(self, core: Core, notices: "Notices") -> None:
        super().__init__(None, core.tasks, notices.repository.stream(HOUSE_ID))
        self._notices = notices

    async def read(self) -> wire.AnnouncementPush:
        return wire.AnnouncementPush((await self._notices.read()).announcement or None)

    def message(self, value: wire.AnnouncementPush) -> wire.AnnouncementPush:
        return value


class Notices:
    def __init__(self, core: Core, actions: Actions, players: Players) -> None:
        self.repository = core.registry.add(HOUSE)
        self._stream = self.repository.stream(HOUSE_ID)
        players.blocked_words = self.blocked_words
        core.every(5, self._stream.refresh)
        for field in MAX_LENGTHS:
            self._add_action(actions, field)
        topic = AnnouncementTopic(core, self)

        @core.api.request(wire.AnnouncementWatch)
        async def watch(call: Call, request: wire.AnnouncementWatch) -> wire.AnnouncementReply:
            return wire.AnnouncementReply((await topic.follow(call.caller)).announcement)

        core.unwatch(wire.AnnouncementUnwatch, AnnouncementTopic)

    async def read(self) -> House:
        return await self.repository.find_readable(HOUSE_ID) or House()

    async def blocked_words(self) -> list[str]:
        return (await self.read()).blocked_words.splitlines()

    def for_info(self) -> dict[str, str | None]:
        """As last read, since `/v1/info` must answer while Redis is away."""
        house = self._stream.state or House()
        return {field: getattr(house, field) or None for field in ("announcement", "rules", "contact")}

    def _add_action(self, actions: Actions, field: Field) -> None:
        @actions.add(f"set-{field}".replace("_", "-"))
        async def write(_: None, order: Order) -> str:
            await self.repository.execute(HOUSE_ID, Written(field, text := clean_text(order.text)))
            return "Saved." if text else "Removed."
