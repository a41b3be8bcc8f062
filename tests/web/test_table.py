"""What the table looks like, measured."""

import base64
import re

import pytest
from playwright.async_api import expect

from napoleon.rules import VARIANTS
from tests.support.tab import FIRST_GAME, PHONE, SHORT_PHONE

pytestmark = pytest.mark.asyncio(loop_scope="session")

BOXES = """() => Object.fromEntries([...document.querySelectorAll("[data-pile]")].map((pile) =>
    [pile.dataset.pile, [...pile.querySelectorAll(".slot, [data-card]")].map((part) =>
        part.getBoundingClientRect().toJSON())]))"""
HIDDEN_INDEXES = """() => [...document.querySelectorAll(":is(.row, .reserve) [data-card]")].filter((card) =>
    [...card.querySelectorAll(".rank, .suit")].some((part) => {
        const {left, right, top, bottom} = part.getBoundingClientRect();
        return [[left + 1, top + 1], [right - 1, bottom - 1]].some((at) =>
            document.elementFromPoint(...at) !== card);
    })).map((card) => card.dataset.card)"""
REACHED_BY_ARROWS = """() => {
    const reached = new Set([document.querySelector("[data-pile]")]);
    for (const pile of reached) for (const key of ["ArrowUp", "ArrowDown", "ArrowLeft", "ArrowRight"]) {
        pile.focus();
        pile.dispatchEvent(new KeyboardEvent("keydown", {key, bubbles: true}));
        reached.add(document.activeElement);
    }
    return reached.size;
}"""
LABELS = """() => Object.fromEntries([...document.querySelectorAll("[data-pile]")].map((pile) => {
    const label = pile.querySelector(".label");
    return [pile.dataset.pile, {text: label.innerText, ...label.getBoundingClientRect().toJSON()}];
}))"""
BRIGHTNESS = """async (png) => {
    const image = await createImageBitmap(new Blob([Uint8Array.from(atob(png), (c) => c.charCodeAt(0))]));
    const canvas = new OffscreenCanvas(image.width, image.height).getContext("2d");
    canvas.drawImage(image, 0, 0);
    const greens = canvas.getImageData(0, 0, image.width, image.height).data.filter((_, at) => at % 4 === 1);
    return greens.sort()[greens.length >> 1];
}"""
SIDEWAYS = PHONE | {"viewport": {"width": 640, "height": 320}}


def overlap(a, b):
    return all(a[low] < b[high] and b[low] < a[high] for low, high in (("left", "right"), ("top", "bottom")))


def bounds(boxes):
    sides = {"left": min, "top": min, "right": max, "bottom": max}
    return {side: pick(box[side] for box in boxes) for side, pick in sides.items()}


async def assert_tidy(tab):
    """Every pile is on the screen and clear of the others."""
    piles = [bounds(boxes) for boxes in (await tab.page.evaluate(BOXES)).values()]
    whole, screen = bounds(piles), tab.page.viewport_size
    assert (
        min(whole.values()) >= 0 and whole["right"] <= screen["width"] and whole["bottom"] <= screen["height"]
    )
    assert not any(overlap(a, b) for index, a in enumerate(piles) for b in piles[:index])
    assert not await tab.scrolls_sideways()


async def assert_labelled(tab):
    """Every pile shows its number or name, clear of the cards and of the other labels."""
    labels = await tab.page.evaluate(LABELS)
    cards = [box for boxes in (await tab.page.evaluate(BOXES)).values() for box in boxes]
    for name, label in labels.items():
        assert re.search(f"{name[1:]}$|^(Cell$|Heap|Stock|Waste)", label["text"]), (name, label)
        others = [other for other in labels.values() if other is not label]
        assert label["width"] and not any(overlap(label, box) for box in cards + others), (name, label)


@pytest.mark.parametrize("device", [{}, PHONE], ids=["desktop", "phone"])
async def test_every_variant_fits_and_can_be_read(visit, node, device):
    tab = await visit("/", **device)
    for variant in VARIANTS.values():
        await tab.go(f"/play/{variant.id}/7")
        await tab.agrees(node, 0)
        await tab.says("An empty row takes any card")
        await assert_tidy(tab)
        await assert_labelled(tab)
        assert await tab.page.evaluate(HIDDEN_INDEXES) == [], variant
        assert await tab.page.evaluate(REACHED_BY_ARROWS) == len(variant.pile_names), variant
        boxes = await tab.page.evaluate(BOXES)
        assert boxes["t1"][0]["width"] >= 36
        centre = bounds([box for name in boxes if name[0] == "f" for box in boxes[name]])
        rows = [boxes[name] for name in boxes if name[0] == "t"]
        if variant.layout == "wings":
            assert all(row[-1]["left"] < row[0]["left"] < centre["left"] for row in rows[::2])
            assert all(row[-1]["left"] > row[0]["left"] > centre["right"] for row in rows[1::2])
        elif variant.layout == "square":
            ring = bounds([row[0] for row in rows])
            assert ring["left"] < centre["left"] and ring["right"] > centre["right"]
            assert ring["top"] < centre["top"] and ring["bottom"] > centre["bottom"]
            assert boxes["stock"][0]["top"] > centre["bottom"]
        else:
            assert all(row[-1]["top"] > row[0]["top"] > centre["bottom"] for row in rows)


@pytest.mark.parametrize("device", [SHORT_PHONE, SIDEWAYS], ids=["short", "sideways"])
async def test_a_small_screen_holds_the_cards_the_controls_and_the_rules(visit, node, device):
    player = await node.player()
    tab = await visit("/", player, **device)
    for variant in ("napoleon", "napoleons-square", "busy-cards"):
        game = (await player.new(variant, "7"))["id"]
        await tab.go(f"/game/{game}")
        await assert_tidy(tab)
        await assert_labelled(tab)
        await expect(tab.button("Collect")).to_be_in_viewport(ratio=1)
    assert await tab.page.evaluate(HIDDEN_INDEXES) == []

    await player.command("resign", game)
    for control in (
        tab.button("Play"),
        tab.page.get_by_role("slider"),
        tab.link("New deal"),
        tab.button("Rules"),
    ):
        await expect(control).to_be_in_viewport(ratio=1)
    await tab.button("Rules").tap()
    await expect(tab.page.get_by_role("dialog")).to_contain_text("An empty row takes any card")


async def test_cards_stay_light_when_the_browser_darkens_pages(visit):
    tab = await visit(FIRST_GAME)
    browser = await tab.page.context.new_cdp_session(tab.page)
    await browser.send("Emulation.setAutoDarkModeOverride", {"enabled": True})
    await tab.button("Settings").click()
    await tab.page.get_by_label("Theme").select_option("light")
    await tab.button("Close").click()
    for theme in ("light", "system", "dark"):
        await tab.page.evaluate("theme => document.documentElement.dataset.theme = theme", theme)
        picture = base64.b64encode(await tab.top("t7").screenshot()).decode()
        assert await tab.page.evaluate(BRIGHTNESS, picture) > 200, theme


async def test_a_long_pile_tightens_and_can_be_spread_out(visit, node):
    player = await node.player()
    game = (await player.new("bonaparte", "7"))["id"]
    await player.play(game, *[f"t{row}-c1" for row in range(1, 8) for _ in range(6)])
    tab = await visit(f"/game/{game}", player, **SHORT_PHONE)
    await assert_tidy(tab)
    await tab.top("c1").click()
    await expect(tab.page.locator(".magnifier .card")).to_have_count(42)
    spread, board = [await tab.page.locator(part).bounding_box() for part in (".magnifier", ".board")]
    assert spread["y"] + spread["height"] <= board["y"]


@pytest.mark.parametrize(("preference", "animated"), [("no-preference", True), ("reduce", False)])
async def test_moves_animate_unless_motion_is_reduced(visit, node, preference, animated):
    tab = await visit(FIRST_GAME, reduced_motion=preference)
    flights = await tab.page.evaluate("""() => {
        for (const pile of ["t7", "f2"]) document.querySelector(`[data-pile=${pile}]`).click();
        return document.querySelector("[data-card='8S']").getAnimations().length;
    }""")
    assert bool(flights) == animated
    await tab.agrees(node, 1)


async def test_four_colours_and_the_theme_are_kept(visit):
    tab = await visit(FIRST_GAME)

    async def looks():
        suits = tab.page.locator(".foundation [data-card] > svg")
        colours = await suits.evaluate_all("faces => faces.map((face) => getComputedStyle(face).color)")
        return len(set(colours)), await tab.page.evaluate("getComputedStyle(document.body).backgroundColor")

    colours, light = await looks()
    assert colours == 2
    await tab.button("Settings").click()
    await tab.page.get_by_label("Four-colour cards").check()
    await tab.page.get_by_label("Theme").select_option("dark")
    await tab.go(tab.page.url)
    colours, dark = await looks()
    assert colours == 4 and dark != light


@pytest.mark.parametrize("path", ["/", FIRST_GAME])
async def test_the_first_load_is_small_and_from_one_host(visit, node, path):
    tab = await visit(path)
    loads = await tab.page.evaluate("""() => ["navigation", "resource"].flatMap((type) =>
        performance.getEntriesByType(type).map((load) => [load.name, load.decodedBodySize]))""")
    assert all(url.startswith(node.url) for url, _ in loads)
    assert 50_000 < sum(size for _, size in loads) < 200_000
