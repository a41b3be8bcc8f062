"""The registry as documents: OpenAPI for the routes, AsyncAPI for the socket, and the browser's types."""

import inspect
from collections.abc import Iterable, Iterator
from typing import Any
from urllib.parse import urlsplit

import msgspec
from msgspec import Struct
from msgspec.structs import fields

from .errors import HTTP_STATUS, Code
from .messages import Error, Parameter, Problem, Request, Route, tag_of
from .registry import FEATURES, PUSHES, REPLIES, ROUTES

Json = dict[str, Any]

_INFO = {
    "title": "Napoleon",
    "version": "1",
    "description": "Times are the server's, in Unix milliseconds, and dates are in its time zone. "
    "Later releases add fields, messages and routes, so ignore whatever you do not know.",
}
_SCHEMAS = "#/components/schemas/"
_SOCKET = "#/channels/socket"
_ERRORS_OF_ANY_ROUTE: tuple[Code, ...] = ("rate_limited", "internal", "unavailable")


def openapi(server: str = "/") -> Json:
    """The HTTP routes, as OpenAPI 3.1. `server` is the site's address, which may be just a path."""
    return {
        "openapi": "3.1.0",
        "info": _INFO,
        "servers": [{"url": server}],
        "paths": {
            route.path: {route.method: _route(route) | {"tags": [feature.name]}}
            for feature in FEATURES
            for route in feature.routes
        },
        "components": {
            "schemas": _schemas(_bodies(), _SCHEMAS),
            "securitySchemes": {"token": {"type": "http", "scheme": "bearer"}},
        },
    }


def asyncapi(server: str | None = None) -> Json:
    """The websocket, as AsyncAPI 3, from the server's side. `server` is the site's URL, if it is known."""
    url, messages = urlsplit(server or ""), _messages()
    operations = {
        tag_of(request): _operation("receive", request)
        | {"reply": {"channel": {"$ref": _SOCKET}, "messages": _on_socket(*replies, Error)}}
        for request, replies in REPLIES.items()
    }
    operations |= {f"push.{tag_of(push)}": _operation("send", push) for push in PUSHES}
    site = {"host": url.netloc, "protocol": url.scheme.replace("http", "ws")}
    socket = {
        "address": f"{url.path}/v1/ws",
        "description": "Each frame holds one message: JSON in a text frame, or MessagePack in a binary one.",
        "messages": {m.__name__: {"$ref": f"#/components/messages/{m.__name__}"} for m in messages},
    }
    return {
        "asyncapi": "3.0.0",
        "info": _INFO,
        "defaultContentType": "application/json",
        "servers": {"site": site} if server else {},
        "channels": {"socket": socket},
        "operations": operations,
        "components": {
            "messages": {message.__name__: _message(message) for message in messages},
            "schemas": _schemas(messages, _SCHEMAS),
        },
    }


def json_schema() -> Json:
    """One JSON Schema of everything, with tables from a `type` or a route's path to its shape."""

    def table(title: str, rows: dict[str, Iterable[type[Struct]]]) -> Json:
        shapes = {key: {"anyOf": [{"$ref": f"#/$defs/{t.__name__}"} for t in rows[key]]} for key in rows}
        return {"title": title, "type": "object", "properties": shapes, "required": list(rows)}

    tables = {
        "requests": table("Requests", {tag_of(request): [request] for request in REPLIES}),
        "replies": table("Replies", {tag_of(request): replies for request, replies in REPLIES.items()}),
        "pushes": table("Pushes", {tag_of(push): [push] for push in PUSHES}),
        "routes": table("Routes", {route.path: [route.body] for route in ROUTES.values() if route.body}),
        "errors": table("Errors", {"socket": [Error], "http": [Problem]}),
    }
    definitions = _schemas([*_messages(), *_bodies()], "#/$defs/")
    return {"title": "Protocol", "type": "object", "properties": tables, "$defs": definitions}


def _messages() -> list[type[Struct]]:
    replies = (reply for replies in REPLIES.values() for reply in replies)
    return list(dict.fromkeys([*REPLIES, *replies, Error, *PUSHES]))


def _bodies() -> list[type[Struct]]:
    return [*(route.body for route in ROUTES.values() if route.body), Problem]


def _schemas(roots: list[type[Struct]], prefix: str) -> Json:
    """A schema for each of these types and for those that they hold, by class name."""
    _, schemas = msgspec.json.schema_components(roots, ref_template=prefix + "{name}")
    for struct in set(_structs_in(msgspec.inspect.multi_type_info(roots))):
        if not issubclass(struct, Request):
            # The server sends every field that is not unset, even one that has its default.
            schema = schemas[struct.__name__]
            unset = {field.encode_name for field in fields(struct) if field.default is msgspec.UNSET}
            schema["required"] = [name for name in schema["properties"] if name not in unset]
            for field in schema["properties"].values():
                field.pop("default", None)
    # AsyncAPI and OpenAPI disagree on the form of a discriminator, and neither needs one.
    for schema in schemas.values():
        for field in schema.get("properties", {}).values():
            field.pop("discriminator", None)
    return dict(sorted(schemas.items()))


def _structs_in(info: object) -> Iterator[type[Struct]]:
    """Walks msgspec's description of a type, which is itself made of structs and tuples."""
    if isinstance(info, msgspec.inspect.StructType):
        yield info.cls
    if isinstance(info, msgspec.inspect.Type | msgspec.inspect.Field):
        info = msgspec.structs.astuple(info)
    if isinstance(info, tuple):
        for part in info:
            yield from _structs_in(part)


def _route(route: Route) -> Json:
    content: Json = _json_content(route.body) if route.body else {}
    content |= {media: {} for media in route.media}
    responses: Json = {"200": {"description": route.summary, "content": content}}
    codes = {*route.errors, *_ERRORS_OF_ANY_ROUTE}
    if route.parameters or route.upload:
        codes.add("bad_request")
    if route.viewer:
        codes |= {"unauthorized", "forbidden"}
    for status in sorted({HTTP_STATUS[code] for code in codes}):
        names = ", ".join(f"`{code}`" for code in sorted(codes) if HTTP_STATUS[code] == status)
        responses[str(status)] = {"description": names, "content": _json_content(Problem)}
    return {
        "operationId": route.name,
        "summary": route.summary,
        "parameters": [_parameter(parameter, route.path) for parameter in route.parameters],
        "security": [{}, {"token": []}] if route.viewer else [],
        "responses": responses,
    } | ({"requestBody": _upload(route.upload)} if route.upload else {})


def _upload(description: str) -> Json:
    content = {"application/octet-stream": {"schema": {"type": "string", "format": "binary"}}}
    return {"description": description, "required": True, "content": content}


def _json_content(body: type[Struct]) -> Json:
    return {"application/json": {"schema": {"$ref": _SCHEMAS + body.__name__}}}


def _parameter(parameter: Parameter, path: str) -> Json:
    in_path = f"{{{parameter.name}}}" in path
    return {
        "name": parameter.name,
        "in": "path" if in_path else "query",
        "required": in_path,
        "description": parameter.description,
        "schema": msgspec.json.schema(parameter.type),
    } | ({} if parameter.example is None else {"example": parameter.example})


def _operation(action: str, message: type[Struct]) -> Json:
    return {
        "action": action,
        "summary": inspect.cleandoc(message.__doc__ or ""),
        "channel": {"$ref": _SOCKET},
        "messages": _on_socket(message),
    }


def _on_socket(*messages: type[Struct]) -> list[Json]:
    return [{"$ref": f"{_SOCKET}/messages/{message.__name__}"} for message in messages]


def _message(message: type[Struct]) -> Json:
    described = {"name": tag_of(message), "payload": {"$ref": _SCHEMAS + message.__name__}}
    return (
        described
        if message in PUSHES
        else described | {"correlationId": {"location": "$message.payload#/id"}}
    )
