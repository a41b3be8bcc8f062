"""The bases of every request, reply and push, and the `Feature` in which each part lists its own."""

from collections.abc import Mapping
from typing import Annotated, Any, get_args

from msgspec import UNSET, Meta, Struct, UnsetType

from .errors import Code
from .limits import DEFAULT_PAGE, MAX_CSV_ROWS, MAX_KEY_BYTES, MAX_PAGE

MAX_INTEGER = 2**63 - 1
RequestId = Annotated[int, Meta(ge=-MAX_INTEGER - 1, le=MAX_INTEGER)]
Count = Annotated[int, Meta(ge=0, le=MAX_INTEGER)]
Time = Annotated[int, Meta(extra_json_schema={"format": "int64"})]
Date = Annotated[str, Meta(extra_json_schema={"format": "date"})]


def one_of(*values: str) -> Meta:
    """Lists a string's values in the schemas. Unlike a `Literal`, it lets a client read a later one."""
    return Meta(extra_json_schema={"enum": list(values)})


class Request(Struct, tag_field="type"):
    """What a client may ask. Unknown fields are ignored, and an optional field may be null."""

    id: RequestId


class Keyed(Request, kw_only=True):
    """A request that can be sent again without taking effect twice."""

    key: Annotated[str, Meta(extra_json_schema={"maxLength": MAX_KEY_BYTES})] | None = None

    def __post_init__(self) -> None:
        if self.key and len(self.key.encode()) > MAX_KEY_BYTES:
            raise ValueError(f"a key has at most {MAX_KEY_BYTES} bytes")


class Ok(Struct, tag_field="type", tag="ok", kw_only=True):
    """The request with this `id` succeeded."""

    id: int = 0


class Problem(Struct):
    """Why a request was refused. `stale` comes with `seq`, and `rate_limited` with `retry_after`."""

    code: Annotated[str, one_of(*get_args(Code))]
    message: str
    seq: int | UnsetType = UNSET
    retry_after: float | UnsetType = UNSET


class Error(Problem, tag_field="type", tag="error", kw_only=True):
    """The request with this `id` was refused and changed nothing. `id` is null if it could not be read."""

    id: int | None = None


class Pushed(Struct, tag_field="type"):
    """A message that the server sends unasked."""


class Parameter(Struct, frozen=True):
    """A parameter of a route: part of the path if the path names it, and otherwise of the query."""

    name: str
    type: Any
    description: str
    example: object = None


class Route(Struct, frozen=True):
    """A `GET` route, or with `upload` or `post` a `POST` one. `errors` leaves out those of any route."""

    path: str
    name: str
    summary: str
    body: type[Struct] | None
    """The JSON body, or None if the route gives only `media`."""
    parameters: tuple[Parameter, ...] = ()
    errors: tuple[Code, ...] = ()
    viewer: bool = False
    """Whether a bearer token changes the answer."""
    media: tuple[str, ...] = ()
    """The media types that it can give besides JSON."""
    upload: str | None = None
    """What the request's body holds."""
    post: bool = False

    @property
    def method(self) -> str:
        return "post" if self.post or self.upload else "get"


class Feature(Struct, frozen=True):
    """One feature's part of the protocol."""

    name: str
    replies: Mapping[type[Request], type[Ok] | tuple[type[Ok], ...]] = {}
    """Each request, with its reply or the replies that it may get."""
    pushes: tuple[type[Pushed], ...] = ()
    routes: tuple[Route, ...] = ()


PAGE = (
    Parameter(
        "limit",
        Annotated[int, Meta(ge=1)],
        f"How many to list: {DEFAULT_PAGE} by default, {MAX_PAGE} at most.",
    ),
    Parameter("offset", Annotated[int, Meta(ge=0)], "How many to skip."),
)
FORMAT = Parameter(
    "format",
    Annotated[str, one_of("json", "csv")],
    f"`csv` gives the table as a file for a spreadsheet, with up to {MAX_CSV_ROWS:,} rows.",
)
CSV = ("text/csv",)


def tag_of(message: type[Struct]) -> str:
    """A message's `type` on the wire."""
    return str(message.__struct_config__.tag)
