import asyncio

import pytest

from napoleon.admin.rebuild import rebuild
from napoleon.features.compete.matches.queue import Offer, Queue, Ticket
from napoleon.features.compete.ratings.model import Skill
from tests.support.contests import open_race, pass_countdown, pushed, take_seat
from tests.support.games import KLEINE, winning_line
from tests.support.matches import deal_at_once, found, join, play_match, start_match
from tests.support.waiting import eventually


@pytest.fixture
async def node(start_node, clock):
    clock.set("2030-01-15T12:00Z")
    deal_at_once(node := await start_node())
    return node


async def rating(node, player):
    return (await node.get(f"/v1/players/{player.player['id']}"))["rating"]


def ids(race):
    return {entry["player"]["id"] for entry in race["entrants"]}


@pytest.mark.also_on_cluster
async def test_two_nodes_pair_everyone_once_and_bots_only_with_bots(node, start_node):
    deal_at_once(other := await start_node())
    people = [await at.player() for at in (node, other) * 3]
    bots = [await at.player(bot=True) for at in (node, other)]
    second_tab, gone = await other.player(token=people[0].token), await other.player()
    await join(gone)
    await gone.ok("match.leave")
    waiting = [second_tab, *people, *bots]
    await asyncio.gather(*(join(player, KLEINE if n % 3 else None) for n, player in enumerate(waiting)))

    races = await asyncio.gather(*map(found, waiting))
    assert races[0]["id"] == races[1]["id"] and len({race["id"] for race in races}) == 4
    assert all(player.player["id"] in ids(race) for player, race in zip(waiting, races, strict=True))
    assert ids(races[-1]) == {bot.player["id"] for bot in bots}
    assert {(race["rated"], race["status"], race["deal"], race["total"]) for race in races} == {
        (True, "starting", None, 2)
    }
    assert not gone.pushes("race")
    assert await gone.error("race.join", race=races[0]["id"]) == "forbidden"
    assert await gone.error("match.join", variant="chess") == "bad_request"


async def test_the_nearest_rating_is_chosen_and_the_reach_widens(node):
    queue, offer = Queue(node.service.store.transient), Offer("race", KLEINE, "1", (), 0)

    async def rival_of(name, value, waited_ms=0, variant=KLEINE):
        pairing = await queue.seek(Ticket(name, Skill(value), variant=variant), waited_ms, offer)
        return pairing and pairing.tickets[1].player

    for name, value in ("low", 800), ("middle", 1200), ("high", 1500):
        assert await rival_of(name, value) is None
    assert await rival_of("other game", 1200, 60_000, "master") is None
    assert await rival_of("late", 1380) is None
    assert await rival_of("late", 1380, 5000) == "high"
    assert await rival_of("low", 800, 4000) == "middle"


async def test_a_pairing_outlives_the_node_that_made_it(node, clock):
    one, other = await node.player(), await node.player()
    queue, offer = Queue(node.service.store.transient), Offer("a" * 16, KLEINE, "1", (), clock())
    for player in one, other:
        await queue.seek(Ticket(player.player["id"], Skill()), 0, offer)
    await join(other)
    assert (race := await found(other))["id"] == offer.race and one.player["id"] in ids(race)


@pytest.mark.also_on_cluster
async def test_ratings_count_once_follow_rulings_and_survive_a_rebuild(node, clock):
    winner, loser = await node.player(), await node.player()
    me, rival = winner.player["id"], loser.player["id"]
    club = (await loser.ok("club.new", name="Losers"))["club"]["id"]
    race = await play_match(node, clock, winner, loser)
    stakes = (await node.get(f"/v1/races/{race}"))["ratings"]
    assert stakes[me]["change"] == -stakes[rival]["change"] > 0
    assert await rating(node, winner) == {
        "value": 1200 + stakes[me]["change"],
        "provisional": True,
        "games": 1,
    }
    assert (await winner.ok("ratings.watch"))["ratings"]["total"] == 0
    first_game = winner.game
    for _ in range(4):
        await play_match(node, clock, winner, loser)

    async def numbers():
        curve = (await node.get(f"/v1/players/{rival}/ratings"))["points"]
        return await rating(node, loser), curve, (await node.get("/v1/ratings"))["standings"]

    before = lost, curve, standings = await numbers()
    assert [(row["player"]["id"], row["rank"], row["games"]) for row in standings] == [
        (me, 1, 5),
        (rival, 2, 5),
    ]
    assert (lost["value"], lost["provisional"], len(curve)) == (standings[1]["value"], False, 5)
    assert (curve[0]["value"], curve[-1]["value"]) == (1200 + stakes[rival]["change"], lost["value"])
    await eventually(lambda: winner.pushes("ratings") and winner.pushes("ratings")[-1]["ratings"]["you"])
    assert (await node.get(f"/v1/ratings?club={club}", loser))["standings"] == [standings[1] | {"rank": 1}]
    await node.get(f"/v1/ratings?club={club}", winner, status=403)
    assert (await node.get("/v1/ratings?bots=true"))["total"] == 0

    await node.service.delivery.project(f"game:{first_game}")
    await rebuild(node.service, names=["ratings"])
    assert await numbers() == before

    await node.service.players.ban(me)
    await node.tick()
    assert await numbers() == (None, [], [])
    await node.service.players.ban(me, banned=False)
    await node.tick()
    assert await numbers() == before

    await node.service.players.void(me, first_game)
    await node.tick()
    refunded = await numbers()
    assert refunded[0] == {"value": lost["value"] - stakes[rival]["change"], "provisional": True, "games": 4}
    assert (await node.get(f"/v1/races/{race}"))["ratings"][rival]["change"] is None
    await rebuild(node.service, names=["ratings"])
    assert await numbers() == refunded


async def test_walking_away_while_ahead_is_a_loss(node, clock):
    leader, stayer = await node.player(), await node.player()
    race = await start_match(node, clock, leader, stayer)
    await leader.play(leader.game, *winning_line()[:-1])
    await stayer.play(stayer.game, winning_line()[0])
    await leader.close()

    async def resigned():
        clock.advance(10)
        await node.service.online.share()
        await node.tick()
        return (await node.get(f"/v1/games/{leader.game}"))["status"] == "resigned"

    await eventually(resigned)
    clock.advance(1)
    await stayer.command("resign", stayer.game)
    finished = await pushed(stayer, "finished")
    assert finished["id"] == race and clock() < finished["closes_at"]
    assert {e["player"]["id"]: e["rank"] for e in finished["entrants"]}[stayer.player["id"]] == 1
    assert (await rating(node, leader))["value"] < 1200 < (await rating(node, stayer))["value"]


async def test_no_rating_comes_of_a_match_without_a_move_or_of_a_race_between_friends(node, clock):
    one, other = await node.player(), await node.player()
    match = await start_match(node, clock, one, other)
    for player in one, other:
        await player.command("resign", player.game)
    await pushed(one, "finished")
    rematch = (await one.ok("race.rematch", race=match))["race"]
    assert (rematch["rated"], rematch["status"]) == (False, "open")

    race = await open_race(one, other)
    await one.ok("race.start", race=race)
    await pass_countdown(node, clock)
    for player in one, other:
        await eventually(lambda p=player: p.pushes("race")[-1]["race"]["status"] == "running")
        await take_seat(player)
        await player.play(player.game, "t7-f2")
        await player.command("resign", player.game)
    await node.tick()
    assert await rating(node, one) is await rating(node, other) is None


async def test_a_house_bot_comes_after_ten_seconds_and_outlives_its_node(node, start_node, clock):
    deal_at_once(doomed := await start_node())
    player = await doomed.player()
    assert (await join(player))["house_bot_after"] == 10
    clock.advance(10)
    race = await found(player)
    bot = race["entrants"][1]["player"]
    assert (bot["bot"], bot["house"], bot["name"]) == (True, True, "House bot Corporal")
    await pass_countdown(doomed, clock)

    async def moves_by(at, seconds):
        for _ in range(seconds // 3):
            clock.advance(3)
            await at.tick()
        return (await at.get(f"/v1/races/{race['id']}"))["entrants"][1]["moves"]

    early = await moves_by(doomed, 90)
    await doomed.stop()
    player = await node.player(token=player.token)
    await join(player)
    view = await take_seat(player)
    assert 0 < early < await moves_by(node, 90) < 60
    bots_game = (await found(player))["entrants"][1]["game"]
    assert (view["deal"], (await player.ok("watch", game=bots_game))["view"]["piles"]) == (None, None)

    await player.play(player.game, *winning_line())
    stakes = (await pushed(player, "finished"))["ratings"]
    assert stakes[bot["id"]]["change"] is None and (await rating(node, player))["value"] > 1200
    profile = await node.get(f"/v1/players/{bot['id']}")
    assert (profile["house"], profile["rating"]["value"]) == (True, 1200)


async def test_the_host_can_turn_house_bots_off(start_node, clock):
    deal_at_once(node := await start_node(house_bots=False))
    early, late = await node.player(), await node.player()
    assert (await join(early))["house_bot_after"] is None
    clock.advance(60)
    seeker = next(topic for session in node.service.sessions for topic in session.topics.values())
    for _ in range(2):  # The first may only begin the search for a deal.
        assert await seeker._matchmaker.seek(seeker._ticket, 0, seeker._asker, asyncio.Event()) is None
    await join(late)
    assert ids(await found(early)) == {early.player["id"], late.player["id"]}


async def test_a_deal_of_any_number_can_be_matched(node, clock):
    async def winnable_deal(variant, asker):
        return 10**20 - 1, ()

    node.service.games.dealer.winnable_deal = winnable_deal
    race = await start_match(node, clock, await node.player(), await node.player())
    clock.advance(minutes=6)
    await node.tick()
    assert (await node.get(f"/v1/races/{race}"))["deal"] == "9" * 20
