"""The error codes of the protocol."""

from typing import Literal

Code = Literal[
    "bad_request",
    "unauthorized",
    "forbidden",
    "not_found",
    "illegal_move",
    "stale",
    "game_over",
    "name_taken",
    "limit",
    "rate_limited",
    "unavailable",
    "internal",
]

HTTP_STATUS: dict[Code, int] = {
    "bad_request": 400,
    "unauthorized": 401,
    "forbidden": 403,
    "not_found": 404,
    "illegal_move": 422,
    "stale": 409,
    "game_over": 409,
    "name_taken": 409,
    "limit": 409,
    "rate_limited": 429,
    "unavailable": 503,
    "internal": 500,
}
