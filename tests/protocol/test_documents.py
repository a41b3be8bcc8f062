"""The documents and the browser's types that are generated from the registry."""

import json
import subprocess
import sys
from pathlib import Path

import jsonschema_rs
import openapi_spec_validator
import pytest

from napoleon.protocol.messages import tag_of
from napoleon.protocol.registry import PUSHES, REPLIES, ROUTES
from napoleon.protocol.schemas import asyncapi, openapi
from tests.support.schemas import check_frame, check_request, check_response, route_of

ROOT = Path(__file__).parents[2]


def test_the_openapi_document_is_valid():
    openapi_spec_validator.validate(openapi(), cls=openapi_spec_validator.OpenAPIV31SpecValidator)


@pytest.mark.parametrize("server", [None, "https://example.org/solitaire"])
def test_the_asyncapi_document_is_valid(server):
    document = json.dumps(asyncapi(server))
    command = ["node", Path(__file__).with_name("validate_asyncapi.js")]
    assert json.loads(subprocess.check_output(command, input=document, text=True)) == []


async def test_a_node_serves_the_documents_which_list_all_that_it_answers(start_node):
    node = await start_node(public_url="https://example.org/solitaire")
    routes, socket = await node.get("/v1/openapi.json"), await node.get("/v1/asyncapi.json")
    assert routes["servers"] == [{"url": "/solitaire"}]
    assert socket["servers"] == {"site": {"host": "example.org", "protocol": "wss"}}
    assert socket["channels"]["socket"]["address"] == "/solitaire/v1/ws"
    assert set(routes["paths"]) == {"/metrics", *(route.path for route in node.service.api.routes)}
    assert {handler.name for handler in node.service.api.handlers.values()} <= set(socket["operations"])


def test_the_browsers_types_are_current():
    fresh = subprocess.check_output([sys.executable, ROOT / "protocol/typescript.py"], text=True)
    assert (ROOT / "clients/napoleon/web/js/protocol.d.ts").read_text() == fresh, "run `make schemas`"


def test_the_manual_names_every_request_push_and_route():
    manual = (ROOT / "docs/protocol.md").read_text(encoding="utf-8")
    names = [f"`{tag_of(request)}`" for request in REPLIES] + [f'type: "{tag_of(push)}"' for push in PUSHES]
    assert [name for name in names + [f"`{path}" for path in ROUTES] if name not in manual] == []


def test_the_documents_describe_the_conversations_of_the_first_release():
    lines = [line for path in ROOT.glob("tests/compatibility/v1/*.jsonl") for line in path.open("rb")]
    steps = [json.loads(line) for line in lines]
    accepted = [step["request"] for step in steps if "request" in step and step["reply"]["type"] == "ok"]
    served = [step["get"].partition("?")[0] for step in steps if step.get("status") == 200]
    assert accepted and served and all(map(route_of, served))
    for request in accepted:
        check_request({"id": 1, **request})


@pytest.mark.parametrize(
    "reply",
    [
        {"type": "ok", "id": 1},
        {"type": "ok", "id": 1, "now": "5"},
        {"type": "ok", "id": 1, "now": 5, "undeclared": 0},
        {"type": "error", "id": 1, "code": "undeclared", "message": ""},
    ],
)
def test_the_check_refuses_a_frame_that_departs_from_its_document(reply):
    check_frame({"type": "ok", "id": 1, "now": 5}, "ping")
    with pytest.raises(jsonschema_rs.ValidationError):
        check_frame(reply, "ping")


def test_the_check_refuses_a_response_that_departs_from_its_document():
    check_response("/v1/games", 200, "application/json", {"games": []})
    with pytest.raises(jsonschema_rs.ValidationError):
        check_response("/v1/games", 200, "application/json", {"games": [{"id": "a"}]})
