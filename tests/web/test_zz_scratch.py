import asyncio, pytest
from tests.contests.test_seasons import FREIE, attempt
from tests.support.games import OPENING, plant_daily, KLEINE, winning_line
from tests.web.tab import PHONE
pytestmark = pytest.mark.asyncio(loop_scope="session")
async def shot(tab, name, full=False):
    await asyncio.sleep(.6)
    await tab.page.screenshot(path=f"/tmp/r15/s/{name}.png", full_page=full)
    if await tab.scrolls_sideways(): print("SIDEWAYS", name)
async def test_j(node, visit, clock):
    line = winning_line(); ps = [await node.player() for _ in range(4)]; me = ps[0]
    club = (await me.ok("club.new", name="Secretname"))["club"]; cid = club["id"]
    for d in ("08","09","15"):
        clock.set(f"2030-01-{d}T12:00Z"); await plant_daily(node, FREIE, number=1, line=line)
        await attempt(me, line, FREIE)
        for i,p in enumerate(ps[1:]): await attempt(p, line[:20*i+5], FREIE)
    race = (await me.ok("race.new", variant=KLEINE, deal="1", club=cid, starts_at=clock()+3600_000))["race"]["id"]
    import aiohttp
    async with aiohttp.ClientSession() as s:
        for path in (f"/club/{cid}", f"/race/{race}", f"/projector/race/{race}", f"/v1/clubs/{cid}", f"/v1/clubs/{cid}/home", f"/v1/races/{race}", f"/v1/races/{race}/calendar", f"/v1/races/{race}?format=csv", f"/v1/races?club={cid}", "/v1/races", f"/v1/seasons/week?club={cid}&format=csv", f"/v1/daily/{FREIE}/today?club={cid}&format=csv", f"/v1/players/{me.player['id']}", f"/v1/players/{me.player['id']}/seasons", "/v1/results"):
            r = await s.get(node.url+path, headers={"Authorization": "Bearer "+ps[1].token}); t = await r.text()
            import re
            print(r.status, path, "Secretname" in t, cid in t, race in t, re.findall(r'og:(?:title|description)" content="([^"]*)', t))
    for size, o in (("p", PHONE), ("d", {})):
        tab = await visit("/season", me, **o); await shot(tab, size+"1")
        await tab.go("/daily"); await shot(tab, size+"2")
        await tab.go("/profile"); await shot(tab, size+"3", True)
        await tab.go("/club"); await shot(tab, size+"4")
        await tab.go(f"/race/{race}"); await shot(tab, size+"5")
        await tab.go(f"/races?club={cid}"); await tab.button("New race").click(); await shot(tab, size+"6")
    await tab.go("/daily"); await tab.button("Copy result").click(); print(await tab.clipboard())
