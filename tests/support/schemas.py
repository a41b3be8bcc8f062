"""Checks what a server says against the published documents. Here, a field that they lack is an error."""

import re
from functools import cache

import jsonschema_rs

from napoleon.protocol.schemas import asyncapi, openapi


def _closed(document):
    for schema in document["components"]["schemas"].values():
        schema["additionalProperties"] = False
    return document


SOCKET, HTTP = _closed(asyncapi()), _closed(openapi())


def _validator(document, schema):
    root = {**schema, "components": {"schemas": document["components"]["schemas"]}}
    return jsonschema_rs.Draft202012Validator(root, validate_formats=True)


@cache
def _frame_validator(type, request_type):
    if type == "error":
        names = ["Error"]
    else:
        operation = SOCKET["operations"][request_type if type == "ok" else f"push.{type}"]
        names = [ref["$ref"].rpartition("/")[2] for ref in operation.get("reply", operation)["messages"]]
    payloads = [SOCKET["components"]["messages"][name]["payload"] for name in names]
    return _validator(SOCKET, {"oneOf": payloads})


def check_frame(message, request_type=None):
    """A push, or the reply to a request of this type."""
    _frame_validator(message["type"], request_type).validate(message)


def check_request(request):
    (message,) = SOCKET["operations"][request["type"]]["messages"]
    payload = SOCKET["components"]["messages"][message["$ref"].rpartition("/")[2]]["payload"]
    _validator(SOCKET, payload).validate(request)


def route_of(path):
    """The documented route that serves this path, or None."""
    patterns = {re.sub(r"{\w+}", "[^/]+", route): route for route in HTTP["paths"]}
    return next((route for pattern, route in patterns.items() if re.fullmatch(pattern, path)), None)


@cache
def _response_validator(route, status, media):
    (operation,) = HTTP["paths"][route].values()
    content = operation["responses"][str(status)]["content"][media]
    return _validator(HTTP, content.get("schema", {}))


def check_response(path, status, media, body):
    if route := route_of(path):
        _response_validator(route, status, media).validate(body)
