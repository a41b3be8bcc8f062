import asyncio

import pytest

from napoleon.admin.check import check
from napoleon.features.identity.players.claims import Claim, Claimed, claim_id
from napoleon.features.identity.players.model import Rename
from napoleon.features.identity.players.names import clean_name, likenesses
from napoleon.runtime.errors import Refusal


@pytest.mark.parametrize(
    "pair",
    [
        ("Anna", "ANNA"),
        ("Anna", "\u0410nn\u0430"),
        ("BOB", "\u0412\u041e\u0412"),
        ("Kim", "\u039a\u0399\u039c"),
        ("Kim", "\u041a\u0406\u041c"),
        ("Mila", "\u039c\u0399L\u0391"),
        # Letters of Unicode 15 and 16, which Python 3.11 does not know.
        ("Anna", "\U0001ccd6nn\U0001e030"),
        ("\U00010d50\U00010d51", "\U00010d70\U00010d71"),
        ("Bill", "BiII"),
        ("Bill", "Bi11"),
        ("Otto", "0tt0"),
        ("modern", "rnodern"),
        ("MODERN", "modem"),
        ("Zoë", "Zoe\u0308"),
        ("Anna", "An\u200dna"),
        ("Anna", "Anna\u3164"),
        ("Anna", "\uff21nna"),
        ("Anna B", " Anna\u00a0  B "),
        ("Straße", "STRASSE"),
        ("علي", "عل\u200dي"),
        ("カ", "力"),
    ],
)
def test_names_that_read_alike_are_one(pair):
    first, second = (likenesses(clean_name(name)) for name in pair)
    assert first & second


@pytest.mark.parametrize("pair", [("Kai", "Kal"), ("Zoe", "Zoë"), ("Иван", "Ivan"), ("山田", "田山")])
def test_names_that_read_differently_are_two(pair):
    assert not likenesses(pair[0]) & likenesses(pair[1])


@pytest.mark.parametrize("name", ["李小龙", "می\u200cخواهم", "प्रिया", "👩\u200d🚀", "<img src=x>", "x" * 24])
def test_any_script_is_kept_as_typed(name):
    assert clean_name(name) == name


@pytest.mark.parametrize(
    "name",
    ["", "  ", "a\nb", "a\x1b[31m", "a\x00", "\u202e", "\u3164", "\u2800", "x" * 25, "a" + "\u0316" * 9],
)
def test_what_is_no_name_is_refused(name):
    with pytest.raises(Refusal) as refusal:
        clean_name(name)
    assert refusal.value.code == "bad_request"


@pytest.mark.parametrize(
    "pasted", ["\u200eKim", "\u202aKim\u202c", "\u2068Kim\u2069 ", "\ufeffK\xadim\u200b"]
)
def test_unseen_marks_are_dropped(pasted):
    assert clean_name(pasted) == "Kim"


@pytest.mark.also_on_cluster
async def test_a_name_is_held_until_it_is_given_up(node):
    first, second = await node.player(), await node.player()
    assert await second.error("rename", name=first.player["name"].upper()) == "name_taken"
    assert await second.error("rename", name="unknown player") == "name_taken"
    assert (await first.ok("rename", name=" Anna "))["player"]["name"] == "Anna"
    assert await second.error("rename", name="\u0410nna") == "name_taken"
    await first.ok("rename", name="ANNA")
    await first.ok("rename", name="Bea")
    await second.ok("rename", name="Anna")
    assert await first.error("rename", name="Anna") == "name_taken"


@pytest.mark.also_on_cluster
async def test_of_many_who_ask_at_once_one_gets_the_name(start_node):
    nodes = [await start_node(), await start_node()]
    players = [await nodes[n % 2].player() for n in range(8)]
    replies = await asyncio.gather(*(player.ask("rename", name="Iris") for player in players))
    assert sorted(reply.get("code", "ok") for reply in replies) == ["name_taken"] * 7 + ["ok"]


async def test_a_claim_that_a_crash_left_unused_lapses(node, clock):
    crashed, other = await node.player(), await node.player()
    assert await node.service.players.claim("Anna", crashed.player["id"], 2)
    assert await other.error("rename", name="Anna") == "name_taken"
    clock.advance(minutes=1)
    await other.ok("rename", name="Anna")


GREEK_KIM = "\u039a\u0399\u039c"
# The forms under which the first release claimed each name, on Python 3.11.
FIRST_RELEASE = {"Kim": ["kirn"], GREEK_KIM: ["\u0138i\u03bc", "klrn"], "\U0001ccd6da": ["\U0001ccd6da"]}


async def named_by_the_first_release(node, name):
    wire, players = await node.player(), node.service.players
    for form in FIRST_RELEASE[name]:
        await players.names.execute(claim_id(form), Claim(Claimed(wire.player["id"], 2), None))
    await players.repository.execute(wire.player["id"], Rename(name, False, 2))
    return wire


@pytest.mark.parametrize(
    ("stored", "wanted"),
    [("Kim", GREEK_KIM), (GREEK_KIM, "Kim"), (GREEK_KIM, GREEK_KIM), ("\U0001ccd6da", "\U0001ccd6da")],
)
async def test_a_stored_name_is_protected_until_it_is_given_up(node, stored, wanted):
    bearer, other = await named_by_the_first_release(node, stored), await node.player()
    assert await other.error("rename", name=wanted) == "name_taken"
    await bearer.ok("rename", name="Bea")
    await other.ok("rename", name=wanted)


async def test_two_stored_names_that_now_collide_are_kept(node):
    bearers = {name: await named_by_the_first_release(node, name) for name in ("Kim", GREEK_KIM)}
    for name, bearer in bearers.items():
        assert (await bearer.ok("rename", name=name))["player"]["name"] == name
        assert (await node.service.host.directory.player(name)).id == bearer.player["id"]
    assert (await check(node.service))[1] == {}


async def test_a_name_that_differs_in_i_and_l_stays_free(node):
    await (await node.player()).ok("rename", name="Kal")
    await (await node.player()).ok("rename", name="Kai")
