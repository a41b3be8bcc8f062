"""The host's page, and reports. All but `report` is for moderators alone."""

from typing import Annotated

from msgspec import Meta, Struct

from .messages import PAGE, Feature, Ok, Parameter, Pushed, Request, Route, Time, one_of
from .players import PlayerRef

MAX_REPORT_NOTE = 500
REASONS = ("name", "cheating", "other")
Reason = Annotated[str, one_of(*REASONS)]


class HostAct(Request, tag="host.act"):
    """Does one of the host's actions, such as `ban`, and logs it."""

    action: str
    subject: Annotated[str, Meta(max_length=200)] | None = None
    """The id of the player, game, club or invite."""
    text: str | None = None
    """A new name, a note or an announcement, for the actions that take one."""


class HostActReply(Ok):
    outcome: str
    """What came of it, in words. For `invite`, the code."""


class Report(Request, tag="report"):
    """Tells the moderators about a player, or about one of their games."""

    player: str
    reason: Reason
    game: str | None = None
    note: Annotated[str, Meta(max_length=MAX_REPORT_NOTE)] | None = None


class AnnouncementWatch(Request, tag="announcement.watch"):
    """Follows the host's announcement."""


class AnnouncementUnwatch(Request, tag="announcement.unwatch"):
    """Stops following the host's announcement."""


class AnnouncementReply(Ok):
    announcement: str | None


class AnnouncementPush(Pushed, tag="announcement"):
    """The host's announcement changed."""

    announcement: str | None


class Fact(Struct, frozen=True):
    name: str
    value: str


class Overview(Struct, frozen=True):
    """The server at a glance, in words."""

    problems: tuple[str, ...]
    facts: tuple[Fact, ...]
    online: tuple[PlayerRef, ...]
    """Up to 50 of them."""
    blocked_words: tuple[str, ...]


class HostPlayer(Struct, frozen=True):
    """A player as a moderator sees them: a ban does not hide the name."""

    player: PlayerRef
    joined_at: Time
    played_at: Time | None
    moderator: bool
    name_locked: bool
    excluded: bool
    banned: bool


class HostPlayers(Struct, frozen=True):
    total: int
    players: tuple[HostPlayer, ...]


class OpenReport(Struct, frozen=True):
    id: str
    at: Time
    author: PlayerRef
    about: HostPlayer
    reason: Reason
    game: str | None
    note: str


class OpenReports(Struct, frozen=True):
    reports: tuple[OpenReport, ...]


class HostClub(Struct, frozen=True):
    id: str
    name: str
    owner: PlayerRef
    members: int


class HostClubs(Struct, frozen=True):
    clubs: tuple[HostClub, ...]


class HostInvite(Struct, frozen=True):
    id: str
    issued_at: Time
    bot: bool
    note: str
    withdrawn: bool
    player: PlayerRef | None
    """Who used it."""


class HostInvites(Struct, frozen=True):
    invites: tuple[HostInvite, ...]


class LoggedAction(Struct, frozen=True):
    at: Time
    action: str
    by: PlayerRef | None
    """Null for the command line."""
    about: str
    """The kind of its subject, such as `player`."""
    subject: str | None
    name: str | None
    """The present name of a player or club."""
    refused: bool


class ActionLog(Struct, frozen=True):
    actions: tuple[LoggedAction, ...]


def _route(name: str, summary: str, body: type[Struct], *parameters: Parameter) -> Route:
    return Route(f"/v1/host/{name}", f"host_{name}", summary, body, parameters, ("forbidden",), viewer=True)


_SEARCH = Parameter("q", str, "Part of a name or an id.")

FEATURE = Feature(
    "host",
    replies={
        HostAct: HostActReply,
        Report: Ok,
        AnnouncementWatch: AnnouncementReply,
        AnnouncementUnwatch: Ok,
    },
    pushes=(AnnouncementPush,),
    routes=(
        _route("overview", "The server at a glance", Overview),
        _route("players", "Players, the newest first", HostPlayers, _SEARCH, *PAGE),
        _route("reports", "The open reports, the oldest first", OpenReports, *PAGE),
        _route("clubs", "The open clubs, by name", HostClubs, _SEARCH, *PAGE),
        _route("invites", "Single-use invites, the newest first", HostInvites, *PAGE),
        _route("log", "The host's actions, the newest first", ActionLog, *PAGE),
    ),
)
