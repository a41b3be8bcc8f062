"""What each release's clients said and heard. Every later release must answer the same."""

import json

import pytest

from napoleon.protocol.messages import tag_of
from napoleon.protocol.registry import PUSHES, REPLIES, ROUTES
from tests.support.compatibility.club import MOMENT
from tests.support.compatibility.fixture import RELEASES
from tests.support.compatibility.listing import without_untouched
from tests.support.compatibility.matching import fill, require_match
from tests.support.compatibility.recorder import PLANTS, fetch, hang_up
from tests.support.games import plant_daily
from tests.support.schemas import route_of
from tests.support.waiting import eventually

CONVERSATIONS = [path for release in RELEASES for path in sorted(release.glob("*.jsonl"))]


def steps_of(path):
    return [json.loads(line) for line in path.read_text(encoding="utf-8").splitlines()]


def heard(wire, push, known):
    for candidate in wire.pushes(push["type"]):
        try:
            require_match(push, candidate, trial := dict(known))
        except AssertionError:
            continue
        known.update(trial)
        return True
    return False


@pytest.mark.parametrize("binary", [True, False], ids=["msgpack", "json"])
@pytest.mark.parametrize("path", CONVERSATIONS, ids=lambda path: f"{path.parent.name}-{path.stem}")
async def test_a_recorded_conversation_goes_the_same_way(path, binary, clock, start_node):
    clock.set(MOMENT)
    node = await start_node(holds=path.stem == "host")
    wires, known = {}, {}
    for number, step in enumerate(steps_of(path), 1):
        who, where = step.get("who"), f"line {number}: $"
        if "wait" in step:
            clock.advance(step["wait"])
            await node.tick()
        elif "daily" in step:
            await plant_daily(node, **step["daily"])
        elif "plant" in step:
            await PLANTS[step["plant"]](node, **step["details"])
        elif "push" in step:
            await eventually(lambda who=who, step=step: heard(wires[who], step["push"], known))
        elif "leave" in step:
            await hang_up(node, wires.pop(who))
        elif "method" in step:
            reply = await fetch(node, step["method"], fill(step["path"], known), wires.get(who), step["body"])
            require_match(step["reply"], reply, known, where)
        elif "get" in step:
            body = await node.get(fill(step["get"], known), wires.get(who), step["status"])
            require_match(without_untouched(step["reply"]), body, known, where)
        else:
            wire = wires[who] = wires.get(who) or await node.connect(binary)
            reply = await wire.ask(**json.loads(fill(json.dumps(step["request"]), known)))
            require_match(without_untouched(step["reply"]), reply, known, where)
            wire.token = reply.get("token", wire.token)
    assert {type(frame) for wire in wires.values() for frame in wire.frames} <= {bytes if binary else str}


def test_every_recorded_request_is_still_in_the_protocol():
    """And the newest release has recorded them all, and every route and push."""
    for release in RELEASES:
        steps = [step for path in release.glob("*.jsonl") for step in steps_of(path)]
        answered = {s["request"]["type"] for s in steps if "request" in s and s["reply"]["type"] == "ok"}
        assert answered <= set(map(tag_of, REPLIES))
    assert answered == set(map(tag_of, REPLIES))
    paths = (step.get("get") or step.get("path") for step in steps if step.get("status", 200) == 200)
    assert {route_of(path.partition("?")[0]) for path in paths if path} == set(ROUTES)
    pushed = {step["push"]["type"] for step in steps if "push" in step}
    assert set(map(tag_of, PUSHES)) - pushed == {"reset", "ratings"}, "after a failover; after five matches"


@pytest.mark.parametrize(
    "actual",
    [
        {"id": "a", "at": 1, "rank": 1, "events": []},
        {"id": "a", "at": 1, "rank": True, "events": ["a"]},
        {"id": "a", "at": None, "rank": 1, "events": ["a"]},
        {"id": "a", "at": 1, "rank": 1, "events": ["b"]},
        {"id": "a", "at": 1, "events": ["a"]},
    ],
)
def test_the_comparison_allows_only_new_fields_and_other_ids_and_times(actual):
    recorded = {"id": "<id1>", "at": 5, "rank": 1, "events": ["<id1>"]}
    require_match(recorded, {"id": "a", "at": 1, "rank": 1, "events": ["a"], "new": 0}, {})
    with pytest.raises(AssertionError):
        require_match(recorded, actual, {})
