"""Sounds, one-tap play, felts and backs, the offer to finish, and the end of a daily."""

import pytest
from playwright.async_api import expect

from napoleon.rules import VARIANTS, deal, play
from napoleon.rules.collect import collectable
from tests.support.contests import attempt
from tests.support.games import KLEINE, OPENING, plant_daily, winning_line
from tests.support.tab import PHONE

pytestmark = pytest.mark.asyncio(loop_scope="session")

SMALL_PHONE = PHONE | {"viewport": {"width": 375, "height": 667}}
NOTE_CUES = """() => {
    window.cues = {tones: [], pulses: []};
    const {start} = OscillatorNode.prototype;
    OscillatorNode.prototype.start = function (at) {
        cues.tones.push(this.frequency.value);
        start.call(this, at);
    };
    navigator.vibrate = (pulses) => cues.pulses.push(pulses);
    navigator.share = async ({text}) => { window.shared = text };
}"""
TAKE_CUES = "[cues.tones.splice(0).join(), cues.pulses.splice(0).join()]"
LOOKS = """() => [getComputedStyle(document.querySelector("main .felt")).backgroundImage,
    getComputedStyle(document.querySelector(".stock .back")).fill,
    [...document.querySelector(".stock .card").querySelectorAll(".gilt")]
        .filter((line) => getComputedStyle(line).display !== "none")
        .map((line) => line.classList[1]).join()]"""


def until_only_safe_moves_are_left():
    position, line = deal(VARIANTS[KLEINE], 12196), winning_line(KLEINE, 12196)
    for made, move in enumerate(line):
        if position.home + len(collectable(position)) == 52:
            return line[:made]
        position = play(position, move)
    raise AssertionError("the line's last move is no move home")


async def choose(tab, *labels):
    await tab.button("Settings").click()
    for label in labels:
        await tab.page.get_by_label(label).click()
    await tab.confirm("Close")


async def test_each_action_has_its_cue_and_one_tap_plays_a_card(visit, node):
    player = await node.player()
    tab = await visit(f"/game/{(await player.new())['id']}", player, **SMALL_PHONE)
    await tab.page.evaluate(NOTE_CUES)

    async def cues_of(target):
        await target.tap()
        await tab.settled()
        return tuple(await tab.page.evaluate(TAKE_CUES))

    pick, refusal = await cues_of(tab.top("t1")), await cues_of(tab.pile("f1"))
    assert await cues_of(tab.top("t7")) == pick
    home, place = await cues_of(tab.pile("f2")), await cues_of(tab.button("Undo"))
    for tones_or_pulses in zip(pick, refusal, home, place, strict=True):
        assert len(set(filter(None, tones_or_pulses))) == 4

    await choose(tab, "One-tap play", "Vibration")
    assert await cues_of(tab.top("t7")) == (home[0], "")
    await choose(tab, "Vibration", "Sounds")
    assert await cues_of(tab.top("t2")) == ("", home[1])
    await tab.top("r2").dblclick()
    await tab.agrees(node, 4)
    events = (await player.ok("watch", game=tab.id, after=3))["events"]
    assert tuple(event["move"] for event in events) == OPENING


async def test_a_felt_and_a_back_are_kept_and_show_in_the_dark_and_in_forced_colours(visit, node):
    tab = await visit("/play/napoleons-square/1")
    first = await tab.page.evaluate(LOOKS)
    await choose(tab, "Claret", "Compass")
    await tab.go(tab.page.url)
    chosen = await tab.page.evaluate(LOOKS)
    assert chosen[2] == "frame,compass" and all(old != new for old, new in zip(first, chosen, strict=True))
    await tab.page.emulate_media(forced_colors="active")
    assert await tab.page.evaluate(LOOKS) == chosen
    await tab.page.emulate_media(forced_colors="none", color_scheme="dark")
    assert (await tab.page.evaluate(LOOKS))[0] not in (first[0], chosen[0])
    await tab.button("Settings").click()
    await expect(tab.page.get_by_label("Claret")).to_be_checked()
    assert not await tab.serious_faults()


async def test_a_daily_offers_to_finish_and_ends_with_what_it_earned(visit, node):
    await plant_daily(node, line=winning_line(KLEINE, 12196))
    await attempt(await node.player(), OPENING)
    player, (*opening, last) = await node.player(), until_only_safe_moves_are_left()
    game = (await player.ok("daily", variant=KLEINE))["view"]["id"]
    await player.play(game, "t7-f2", "undo", *opening)
    tab = await visit(f"/game/{game}", player, **SMALL_PHONE)
    await tab.page.evaluate(NOTE_CUES)
    await expect(tab.button("Finish")).to_have_count(0)
    await player.play(game, last)
    await tab.button("Finish").tap()

    earnings = tab.page.locator(".earnings dd")
    await expect(earnings.first).to_have_text("1/2")
    points = (await node.get(f"/v1/daily/{KLEINE}/today", player))["you"]["points"]
    await expect(earnings).to_have_text(["1/2", str(points), "1 day"])
    assert "587,784,988" in (await tab.page.evaluate(TAKE_CUES))[0]
    await expect(tab.button("Share")).to_be_in_viewport(ratio=1)
    await tab.button("Share").tap()
    assert f"52/52 · {points} points" in await tab.page.evaluate("shared")
    await expect(tab.main).not_to_contain_text("shortest win known")
    await expect(tab.page.get_by_text("Projector")).to_be_hidden()
    assert not await tab.serious_faults()

    await attempt(await node.player(), winning_line(KLEINE, 12196))
    await node.tick()
    await expect(earnings.first).to_have_text("2/3")


@pytest.mark.parametrize("node", [{"holds": True}], indirect=True)
async def test_a_held_attempt_is_told_so_instead(visit, node, clock):
    clock.set(clock())
    await plant_daily(node)
    player = await node.player()
    tab = await visit(f"/game/{(await player.ok('daily', variant=KLEINE))['view']['id']}", player)
    await player.play(tab.id, *winning_line(KLEINE, 12196))
    await tab.says("Held for review. It was played faster than a hand can play.")
    await expect(tab.button("Share")).to_have_count(0)
