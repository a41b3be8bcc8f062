"""Keeping a player across devices, and what a player may do with their own data."""

from typing import Annotated

from msgspec import Meta, Struct

from .messages import Feature, Ok, Parameter, Request, Route, Time


class PairNew(Request, tag="pair.new"):
    """Makes a code that signs one more device in as you. It is good once, and for ten minutes."""

    site: Annotated[str, Meta(max_length=300)] | None = None
    """The address at which you reach the server, for the link. The host's public URL comes before it."""


class PairReply(Ok):
    code: str
    expires_at: Time
    link: str | None = None
    """A page that uses the code. Null if the site's address is not known."""
    qr: tuple[str, ...] = ()
    """The link as a QR code without its margin: rows of `1` for dark and `0` for light."""


class Device(Struct, frozen=True):
    """A token that works."""

    name: str
    """Such as "Firefox on Android"; empty if it is not known."""
    added_at: Time
    current: bool
    """Whether it is the one that asked."""


class DevicesList(Request, tag="devices.list"):
    """Lists your devices, oldest first."""


class DevicesClear(Request, tag="devices.clear"):
    """Every token of yours but this socket's stops working, and so does every pairing code."""


class DevicesReply(Ok):
    devices: tuple[Device, ...]


class Forget(Request, tag="forget"):
    """Deletes you for good, and then closes the socket. Your games stay, under no name."""

    name: str
    """Your present name, to confirm."""


class Cookie(Struct, frozen=True):
    token: str | None
    """The token that the browser's cookie holds from now on."""


FEATURE = Feature(
    "accounts",
    replies={PairNew: PairReply, DevicesList: DevicesReply, DevicesClear: DevicesReply, Forget: Ok},
    routes=(
        Route(
            "/v1/me/export",
            "export",
            "The viewer's data as JSON, and each of their games that may be shown as a record",
            None,
            viewer=True,
            media=("application/zip",),
        ),
        Route(
            "/v1/me/cookie",
            "cookie",
            "For the site's own pages: keeps the bearer token in a cookie, or without one gives it back",
            Cookie,
            (Parameter("clear", bool, "Removes the cookie."),),
            viewer=True,
            post=True,
        ),
    ),
)
