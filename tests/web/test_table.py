"""What the table looks like, measured."""

import pytest
from playwright.async_api import expect

from napoleon.rules import VARIANTS
from tests.web.tab import FIRST_GAME, PHONE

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


@pytest.mark.parametrize("device", [{}, PHONE], ids=["desktop", "phone"])
async def test_every_variant_fits_and_can_be_read(visit, node, device):
    tab = await visit("/", **device)
    for variant in VARIANTS.values():
        await tab.go(f"/play/{variant.id}/7")
        await tab.agrees(node, 0)
        await tab.says("An empty row takes any card")
        await assert_tidy(tab)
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


async def test_a_long_pile_tightens_and_can_be_spread_out(visit, node):
    player = await node.player()
    game = (await player.new("bonaparte", "7"))["id"]
    await player.play(game, *[f"t{row}-c1" for row in (1, 2, 3) for _ in range(6)])
    tab = await visit(f"/game/{game}", player)
    await assert_tidy(tab)
    await tab.top("c1").click()
    await expect(tab.page.locator(".loupe .card")).to_have_count(18)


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
