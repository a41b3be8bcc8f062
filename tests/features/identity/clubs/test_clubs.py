import asyncio

import pytest

from napoleon.admin.check import check
from napoleon.features.identity.clubs.model import Club, Join, decide
from napoleon.protocol.limits import MAX_CLUBS, MAX_MEMBERS
from napoleon.runtime.errors import Refusal


def member_ids(club):
    return [member["id"] for member in club["members"]]


@pytest.mark.also_on_cluster
async def test_a_club_from_founding_to_closing(start_node):
    here, there = await start_node(), await start_node()
    owner, friend, other = await here.player(), await there.player(), await there.player()
    assert await owner.error("club.new", name="two\nlines") == "bad_request"
    club = (await owner.ok("club.new", name="  Old   Guard ", key="k"))["club"]
    assert (await owner.ok("club.new", name="Old Guard", key="k"))["club"] == club
    assert (club["name"], club["owner"]) == ("Old Guard", owner.player["id"])
    its, path = {"club": club["id"]}, f"/v1/clubs/{club['id']}"

    assert await friend.error("club.join", **its, code="wröng") == "forbidden"
    for stranger in (None, friend):
        await there.get(path, stranger, status=403)
    for joiner in (friend, friend, other):
        joined = (await joiner.ok("club.join", **its, code=club["code"]))["club"]
    assert member_ids(joined) == [wire.player["id"] for wire in (owner, friend, other)]
    assert await here.get(path, friend) == joined

    target = {"player": other.player["id"]}
    changes = {"rename": {"name": "Mine"}, "relink": {}, "transfer": target, "leave": target, "close": {}}
    for change, fields in changes.items():
        assert await friend.error(f"club.{change}", **its, **fields) == "forbidden"
    assert (await owner.ok("club.rename", **its, name="近衛"))["club"]["name"] == "近衛"
    removed = (await owner.ok("club.leave", **its, **target))["club"]
    assert await other.error("club.join", **its, code=club["code"]) == "forbidden"
    await there.get(path, other, status=403)
    assert await there.get("/v1/clubs", other) == {"clubs": []}
    assert (await owner.ok("club.relink", **its))["club"]["code"] not in (club["code"], removed["code"])

    assert await owner.error("club.transfer", **its, **target) == "not_found"
    await owner.ok("club.transfer", **its, player=friend.player["id"])
    assert await owner.error("club.close", **its) == "forbidden"
    await friend.ok("club.close", **its)
    await here.get(path, owner, status=404)
    assert await here.get("/v1/clubs", owner) == {"clubs": []}
    assert (await check(here.service))[1] == {}


async def test_a_player_is_in_twenty_clubs_at_most_and_can_leave_them_all(start_node):
    here, there = await start_node(), await start_node()
    player, heir = await here.player(), await here.player()
    sockets = [player, await there.player(token=player.token)]
    replies = await asyncio.gather(*(sockets[n % 2].ask("club.new", name="A") for n in range(MAX_CLUBS + 4)))
    clubs = [reply["club"] for reply in replies if reply["type"] == "ok"]
    assert len(clubs) == MAX_CLUBS and {reply.get("code") for reply in replies} == {None, "limit"}
    await player.ok("club.leave", club=clubs[0]["id"])
    await player.ok("club.new", name="B")

    await heir.ok("club.join", club=clubs[1]["id"], code=clubs[1]["code"])
    for _ in range(2):
        await here.service.clubs.leave_all(player.player["id"])
    assert await there.get("/v1/clubs", player) == {"clubs": []}
    passed_on = await there.get(f"/v1/clubs/{clubs[1]['id']}", heir)
    assert member_ids(passed_on) == [passed_on["owner"]] == [heir.player["id"]]


def test_a_full_club_refuses_one_more():
    members = tuple(map(str, range(MAX_MEMBERS)))
    assert decide(Club("id", "A", "0", "code", members[:-1]), Join("new", "code"), 0)
    with pytest.raises(Refusal, match="full"):
        decide(Club("id", "A", "0", "code", members), Join("new", "code"), 0)
