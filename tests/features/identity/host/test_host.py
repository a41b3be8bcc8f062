"""The table of actions, who may use it, and what it leaves behind."""

import pytest

from napoleon.admin.backup import back_up
from napoleon.admin.backup_file import reading
from napoleon.admin.restore import restore
from napoleon.protocol.registry import ROUTES
from tests.support.games import KLEINE, OPENING, plant_daily
from tests.support.waiting import eventually


@pytest.fixture
async def moderator(node):
    wire = await node.player()
    await node.service.host.actions.run("appoint", wire.player["id"])
    return wire


async def act(wire, action, subject=None, text=None):
    """The outcome, or the code of the refusal."""
    reply = await wire.ask("host.act", action=action, subject=subject, text=text)
    return reply.get("code") or reply["outcome"]


async def reports(node, moderator):
    return (await node.get("/v1/host/reports", moderator))["reports"]


async def test_every_action_and_route_is_refused_to_all_but_a_moderator(node, start_node):
    run, other = node.service.host.actions.run, await start_node()
    guest, removed, banned, deleted = wires = [await other.player() for _ in range(4)]
    for wire in wires[1:]:
        await run("appoint", wire.player["id"])
        assert await act(wire, "set-contact", text="host@example.org") == "Saved."
    await run("unappoint", removed.player["id"])
    logged = len(await node.service.host.actions.latest(0, 100))

    for name in node.service.host.actions.table:
        assert await act(await other.connect(), name) == "unauthorized", name
        for wire in (guest, removed):
            assert await act(wire, name, banned.player["id"], "Text") == "forbidden", name
    assert len(await node.service.host.actions.latest(0, 100)) == logged

    await run("ban", banned.player["id"])
    await run("delete", deleted.player["id"])
    for route in ROUTES.values():
        if route.path.startswith("/v1/host/"):
            path = route.path.format_map({each.name: each.example or "1" for each in route.parameters})
            for viewer in (None, guest, removed, banned):
                await other.get(path, viewer, 403)
            await other.get(path, deleted, 401)


async def test_a_moderator_rules_neither_on_themselves_nor_on_a_colleague(node, moderator):
    host, colleague = node.service.host, await node.player()
    await host.actions.run("appoint", colleague.player["id"])
    own = {"player": moderator.player["id"], "game": (await moderator.new())["id"]}
    for name, action in host.actions.table.items():
        if action.about and action.about.kind in own:
            assert await act(moderator, name, own[action.about.kind], "Name") == "forbidden", name
        if action.about is host.subjects.player:
            assert await act(moderator, name, colleague.player["id"], "Name") == "forbidden", name
    for name in ("appoint", "token"):
        assert await act(moderator, name, (await node.player()).player["id"]) == "forbidden"


async def test_the_log_says_who_did_what_and_forgets_a_deleted_name(node, clock, moderator):
    rude = await node.player()
    await rude.ok("rename", name="Rude")
    for action, text in (("rename", "Polite"), ("rename", ""), ("ban", None)):
        clock.advance(1)
        await act(moderator, action, rude.player["id"], text)

    async def log():
        listed = (await node.get("/v1/host/log", moderator))["actions"]
        return [(each["action"], each["by"], each["name"], each["refused"]) for each in listed]

    me = moderator.player
    assert await log() == [
        ("ban", me, "Polite", False),
        ("rename", me, "Polite", True),
        ("rename", me, "Polite", False),
        ("appoint", None, me["name"], False),
    ]
    await act(moderator, "delete", rude.player["id"])
    assert {name for _, _, name, _ in await log()} == {"Deleted player", me["name"]}


async def test_names_that_are_struck_locked_reserved_or_blocked(node, moderator):
    wire = await node.player()

    async def refusal(request, name):
        return (await wire.ask(request, name=name)).get("code")

    await wire.ok("rename", name="Rude")
    await act(moderator, "rename", wire.player["id"], "Polite")
    assert await refusal("rename", "RUDE") == "forbidden"
    await act(moderator, "lock-name", wire.player["id"])
    assert await refusal("rename", "Other") == "forbidden"
    await act(moderator, "unlock-name", wire.player["id"])

    await act(moderator, "set-blocked-words", text="waterloo\n\n...")
    for request in ("rename", "club.new"):
        for name in ("Admin", "H\N{CYRILLIC SMALL LETTER O}st", "moderator_2"):
            assert await refusal(request, name) == "name_taken"
        for name in ("Mr WATERLOO", "w.a.t.é.r.l.o.o", "Water1oo"):
            assert await refusal(request, name) == "bad_request"
        assert await refusal(request, "Ghost of Water") is None


async def test_players_are_listed_and_found_with_their_dates(node, clock, moderator):
    clock.set(joined := clock() + 1000)
    wire = await node.player()
    await wire.ok("rename", name="Josephine")
    game = (await wire.new())["id"]
    clock.advance(hours=1)
    await wire.play(game, OPENING[0])
    newest, oldest = (await node.get("/v1/host/players", moderator))["players"]
    assert (newest["joined_at"], newest["played_at"], oldest["played_at"]) == (joined, clock(), None)
    assert (await node.get("/v1/host/players?q=SEPH", moderator))["players"] == [newest]
    overview = await node.get("/v1/host/overview", moderator)
    facts = {fact["name"]: fact["value"] for fact in overview["facts"]}
    assert (facts["Online"], facts["Players"], facts["Games begun today"]) == ("2", "2", "1")
    assert overview["problems"] == []


async def test_reports_are_limited_queued_and_closed(node, clock, moderator):
    author, subject = await node.player(), await node.player()
    about = {"player": subject.player["id"], "reason": "cheating"}
    for bad in (
        {"reason": "dull"},
        {"player": author.player["id"]},
        {"game": (await author.new())["id"]},
        {"note": "x" * 501},
    ):
        assert (await author.ask("report", **about | bad))["code"] == "bad_request"
    for _ in range(2):
        await author.ok("report", **about, note="<b>fast</b>\x1b")
    await author.ok("report", player=moderator.player["id"], reason="other")
    assert [report["note"] for report in await reports(node, moderator)] == ["<b>fast</b>"]

    for _ in range(8):
        await author.ok("report", **about, game=(await subject.new())["id"])
    assert (await author.ask("report", **about | {"reason": "name"}))["code"] == "limit"
    await act(moderator, "close-reports", subject.player["id"])
    assert await reports(node, moderator) == []
    clock.advance(hours=25)
    await author.ok("report", **about)
    assert len(await reports(node, moderator)) == 1


@pytest.mark.parametrize("leaver", ["author", "subject"])
async def test_a_report_goes_with_its_author_or_subject(node, moderator, tmp_path, leaver):
    wires = {"author": await node.player(), "subject": await node.player()}
    await wires["author"].ok("report", player=wires["subject"].player["id"], reason="other", note="Secret")
    await back_up(node.service, before := tmp_path / "before")
    await wires[leaver].ok("forget", name=wires[leaver].player["name"])
    await node.tick()
    assert await node.service.store.inventory.names("report") == []
    with reading(before) as backup:
        await restore(node.service, backup)
    assert await node.service.store.inventory.names("report") == []
    assert await reports(node, moderator) == []


async def test_an_announcement_reaches_sockets_on_every_node(node, start_node, moderator):
    visitor = await (other := await start_node()).connect()
    assert (await visitor.ok("announcement.watch"))["announcement"] is None
    await act(moderator, "set-announcement", text="Back at six")
    await eventually(lambda: {"type": "announcement", "announcement": "Back at six"} in visitor.messages)
    info = await other.get("/v1/info")
    assert (info["announcement"], info["rules"]) == ("Back at six", None)
    assert await act(moderator, "set-announcement", text="x" * 301) == "bad_request"


async def test_a_moderator_sees_an_open_daily_only_by_giving_it_up(node, moderator):
    await plant_daily(node)
    player = await node.player()
    game = (await player.ok("daily", variant=KLEINE))["view"]["id"]

    async def sees():
        return (await node.get(f"/v1/games/{game}", moderator))["piles"] is not None

    assert not await sees()
    await act(moderator, "give-up", game)
    assert await sees()
    assert (await moderator.ok("daily", variant=KLEINE))["view"]["status"] == "resigned"
    await node.service.host.actions.run("unappoint", moderator.player["id"])
    assert not await sees()
