"""Holds, and the sanctions that can be undone, on real nodes."""

import pytest

from napoleon.admin.rebuild import rebuild
from napoleon.runtime.errors import Refusal
from tests.support.games import KLEINE, plant_daily, winning_line

LINE = winning_line()
DAY, MONTH = f"/v1/daily/{KLEINE}/2030-01-15", "/v1/seasons/2030-01"


@pytest.fixture
async def node(start_node):
    node = await start_node(holds=True)
    await plant_daily(node, number=1, line=LINE)
    node.clock.set(node.clock())
    return node


async def attempt(node, moves, ms=1000, **hello):
    wire = await node.player(**hello)
    wire.game = (await wire.ok("daily", variant=KLEINE))["view"]["id"]
    await play(node, wire, moves, ms)
    return wire


async def play(node, wire, moves, ms=1000):
    for move in moves:
        node.clock.advance(ms / 1000)
        await (wire.command("resign", wire.game) if move == "resign" else wire.play(wire.game, move))


async def ranked(node):
    """The players in the day's table, who must be those in the month's."""
    day, month = [{e["player"]["id"] for e in (await node.get(path))["standings"]} for path in (DAY, MONTH)]
    assert day == month
    return day


async def test_a_program_is_held_told_and_released(node):
    program, stranger = await attempt(node, LINE, ms=10), await node.player()
    own = program.player["id"]
    assert await ranked(node) == set()
    you = (await node.get(DAY, program))["you"]
    assert (you["held"], you["rank"], you["hold_reason"], you["appealed"]) == (True, None, "too_fast", False)
    assert (await node.get(f"/v1/players/{own}"))["streak"]["current"] == 1

    assert await stranger.error("daily.appeal", game=program.game) == "not_found"
    await program.ok("daily.appeal", game=program.game)
    assert (await node.get(DAY, program))["you"]["appealed"]
    await rebuild(node.service)
    holds = node.service.dailies.holds
    assert await ranked(node) == set() and await holds.queue(0, 9) == (1, [program.game])

    await holds.release(program.game)
    assert await ranked(node) == {own} and await holds.queue(0, 9) == (0, [])
    assert not (await node.get(DAY, program))["you"]["held"]


async def test_only_the_copy_is_held_though_it_ends_first(node):
    copier = await attempt(node, ())
    honest = await attempt(node, LINE[:45])
    await play(node, copier, [*LINE[:45], "resign"])
    assert (await node.get(DAY, copier))["you"]["hold_reason"] == "repeated"
    await play(node, honest, LINE[45:])
    assert await ranked(node) == {honest.player["id"]}


async def test_bots_and_attempts_begun_without_holds_are_not_held(node, start_node):
    await attempt(node, [*LINE[:45], "resign"], ms=1, bot=True)
    assert (await node.get(f"{DAY}?bots=true"))["total"] == 1
    person = await attempt(await start_node(), [*LINE[:45], "resign"], ms=1)
    await rebuild(node.service)
    assert await ranked(node) == {person.player["id"]}


async def test_an_attempt_is_in_no_table_until_it_has_been_screened(node, start_node, monkeypatch):
    async def fail(state):
        raise Refusal("unavailable", "the node is going down")

    monkeypatch.setattr(node.service.dailies.holds, "judge", fail)
    program = await attempt(node, [*LINE[:45], "resign"], ms=1)
    honest = await attempt(node, [*LINE[:30], "resign"])
    await node.service.delivery.drained()
    assert await ranked(node) == set()
    await node.stop()
    survivor = await start_node()
    await survivor.tick()
    assert await ranked(survivor) == {honest.player["id"]}
    assert (await survivor.get(DAY, program))["you"]["held"]


async def test_an_exclusion_and_a_void_can_be_undone_in_a_closed_season(node):
    wire, players = await attempt(node, LINE), node.service.players
    own = wire.player["id"]
    node.clock.advance(hours=24 * 20)

    async def standing():
        await node.service.delivery.drained()
        podiums = (await node.get(f"/v1/players/{own}/seasons"))["podiums"]
        return await ranked(node), len(podiums), (await node.get(f"/v1/players/{own}"))["streak"]["best"]

    for _ in range(2):
        await players.exclude(own)
        assert await standing() == (set(), 0, 1) and (await node.get(DAY, wire))["you"]["excluded"]
        await players.exclude(own, excluded=False)
        assert await standing() == ({own}, 2, 1)
        await players.void(own, wire.game)
        assert await standing() == (set(), 0, 0)
        await players.void(own, wire.game, voided=False)
        assert await standing() == ({own}, 2, 1)


async def test_the_evidence_shows_moves_only_to_a_moderator_who_has_given_up(node):
    honest, copier, moderator = (
        await attempt(node, LINE),
        await attempt(node, LINE, ms=400),
        await node.player(),
    )
    unfinished = await attempt(node, LINE[:3])
    await honest.ok("report", player=unfinished.player["id"], reason="cheating")
    await node.service.host.actions.run("appoint", moderator.player["id"])
    for period in ("today", "2030-01", "week"):
        attempts = (await node.get(f"/v1/host/audit/{period}", moderator))["attempts"]
        assert [(a["game"], a["grounds"], a["held"], a["signals"]["same_line_as"]) for a in attempts] == [
            (copier.game, ["held"], True, honest.game),
            (unfinished.game, ["reported"], False, None),
            (honest.game, ["leader"], False, None),
        ]
    assert (await node.get("/v1/host/holds", moderator))["attempts"] == attempts[:1]
    assert attempts[0]["signals"]["ms_per_command"] == 400

    veiled = await node.get(f"/v1/host/evidence/{copier.game}", moderator)
    assert veiled["thinking"] == [400] * len(LINE) and veiled["line"] is veiled["nearest_line"] is None
    await moderator.ok("host.act", action="give-up", subject=copier.game)
    shown = await node.get(f"/v1/host/evidence/{copier.game}", moderator)
    assert shown["line"] == shown["nearest_line"] == [{"move": move, "shared": True} for move in LINE]

    await node.service.host.actions.run("appoint", copier.player["id"])
    assert await copier.error("host.act", action="release", subject=copier.game) == "forbidden"
    await moderator.ok("host.act", action="release", subject=copier.game)
    assert copier.player["id"] in await ranked(node)
