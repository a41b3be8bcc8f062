"""The rules of players, names, days, games and races, with no Redis."""

import pytest

from napoleon.features.compete.dailies.model import DAY, Drawn
from napoleon.features.compete.races import model as races
from napoleon.features.identity.clubs import model as clubs
from napoleon.features.identity.clubs.memberships import MEMBERSHIPS
from napoleon.features.identity.clubs.memberships import Claimed as PlaceClaimed
from napoleon.features.identity.players import model as players
from napoleon.features.identity.players.claims import NAME, Claim, Claimed, binds, claimable_forms
from napoleon.features.identity.players.invites import INVITE, Issued, Withdrawn
from napoleon.features.play.games.model import CASUAL, GAME, Act, Contest, Expire, deal_for
from napoleon.features.play.games.seating import Join, Open, Unseat
from napoleon.protocol.limits import MAX_CLUBS
from napoleon.rules import VARIANTS
from napoleon.rules.game import Hinted, Play, Resign
from napoleon.runtime.clock import MINUTE
from napoleon.runtime.errors import Refusal
from tests.support.games import KLEINE, OPENING


def run(aggregate, state, *commands, now=0, id_="id"):
    for command in commands:
        for event in aggregate.decide(state, command, now):
            state = aggregate.evolve(id_, state, event, now)
    return state


def refusal(aggregate, state, command, now=0):
    with pytest.raises(Refusal) as caught:
        aggregate.decide(state, command, now)
    return caught.value.code


def joined(name="Ada"):
    return run(players.PLAYER, None, players.Joined(name, False, b"token"))


def rename(player, name, by_host=False):
    return players.Rename(name, by_host, player.seq + 1)


def test_only_a_players_own_renames_use_up_the_allowance():
    player = joined()
    for number in range(players.MAX_RENAMES):
        by_host = players.Banned(False), players.Voided(f"game {number}"), players.TokenReplaced(b"new")
        player = run(players.PLAYER, player, *by_host)
        player = run(players.PLAYER, player, rename(player, f"Given {number}", by_host=True))
        player = run(players.PLAYER, player, rename(player, f"Chosen {number}"))
    assert player.name == f"Chosen {players.MAX_RENAMES - 1}"
    assert refusal(players.PLAYER, player, rename(player, "One more")) == "limit"
    assert run(players.PLAYER, player, rename(player, "Polite", by_host=True)).name == "Polite"


def test_a_rename_that_another_event_overtook_is_not_stored():
    player = joined()
    late = rename(player, "Grace")
    assert run(players.PLAYER, player, players.Banned(True), late).name == "Ada"


def test_a_claim_binds_while_its_player_bears_the_name_or_may_be_about_to():
    form = next(iter(claimable_forms("Grace").values()))
    name, player = run(NAME, None, Claim(Claimed("id", 2), None)), joined()
    assert binds(name, form, player, MINUTE - 1)
    assert not binds(name, form, player, MINUTE)
    assert not binds(name, form, run(players.PLAYER, player, players.Banned(True)), 0)
    assert binds(name, form, run(players.PLAYER, player, rename(player, "Grace")), 9 * MINUTE)


def test_of_two_claims_on_one_state_the_first_stands():
    name = run(NAME, None, Claim(Claimed("first", 1), None), Claim(Claimed("second", 1), None))
    assert name.claim.player == "first"


def test_a_days_first_deal_stands():
    day = run(DAY, None, Drawn("1", (), 1, 2), Drawn("2", (), 1, 2), id_=f"{KLEINE}:2030-01-15")
    assert (day.variant, str(day.date), day.drawn.deal) == (KLEINE, "2030-01-15", "1")


def dealt(contest=CASUAL):
    return run(GAME, None, deal_for("ada", False, VARIANTS[KLEINE], 12196, contest))


def test_a_game_takes_only_its_players_commands_on_its_present_board():
    game = run(GAME, dealt(), Act("ada", 1, Play(OPENING[0])))
    assert (game.game.seq, game.best.moves) == (2, 1)
    assert refusal(GAME, None, Act("ada", 2, Resign())) == "not_found"
    assert refusal(GAME, game, Act("bob", 2, Resign())) == "forbidden"
    assert refusal(GAME, game, Act("ada", 1, Resign())) == "stale"
    assert refusal(GAME, game, Act("ada", 2, Play(OPENING[0]))) == "illegal_move"
    assert refusal(GAME, run(GAME, game, Act("ada", 2, Resign())), Act("ada", 3, Resign())) == "game_over"


def test_a_contest_has_no_hints_and_ends_on_time():
    game = dealt(Contest("daily", "2030-01-15", 1000))
    assert refusal(GAME, game, Act("ada", 1, Hinted("unknown"))) == "forbidden"
    assert refusal(GAME, game, Act("ada", 1, Play(OPENING[0])), now=1000) == "game_over"
    assert run(GAME, game, Expire(), now=999).game.outcome is None
    assert run(GAME, game, Expire(), now=1000).game.outcome == "expired"
    assert run(GAME, dealt(), Expire(), now=1000).game.outcome is None


def created():
    return run(races.RACE, None, races.Created("ada", KLEINE, "1", True, 60, False))


def test_a_race_is_started_by_its_host_with_a_rival_and_then_takes_nobody():
    assert refusal(races.RACE, created(), races.Start("ada")) == "forbidden"
    race = run(races.RACE, created(), races.Join("bob"), races.Join("bob"))
    assert refusal(races.RACE, race, races.Start("bob")) == "forbidden"
    race = run(races.RACE, race, races.Start("ada"))
    assert (race.entrants, race.status, race.starts_at) == (("ada", "bob"), "starting", races.COUNTDOWN_MS)
    assert refusal(races.RACE, race, races.Join("eve")) == "forbidden"
    assert run(races.RACE, race, races.Advance("starting"), races.Advance("starting")).status == "running"


def test_a_race_passes_to_the_next_entrant_and_is_abandoned_by_the_last():
    race = run(races.RACE, created(), races.Join("bob"), races.Leave("ada"))
    assert race.host == "bob"
    assert run(races.RACE, race, races.Leave("bob")).abandoned


def test_a_club_passes_to_its_oldest_member_and_is_closed_by_the_last():
    founding = clubs.Founded("ada", "Guard", "code"), clubs.Join("bob", "code"), clubs.Join("eve", "code")
    club = run(clubs.CLUB, None, *founding)
    assert refusal(clubs.CLUB, club, clubs.Manage("bob", clubs.Closed())) == "forbidden"
    club = run(clubs.CLUB, club, clubs.Leave("ada"), clubs.Manage("bob", clubs.Removed("eve", "new")))
    assert (club.owner, club.members) == ("bob", ("bob",))
    assert refusal(clubs.CLUB, club, clubs.Join("eve", "code")) == "forbidden"
    assert run(clubs.CLUB, club, clubs.Leave("bob")).closed


def test_a_place_in_a_club_that_was_never_taken_lapses_and_makes_room():
    held = run(MEMBERSHIPS, None, *(PlaceClaimed(str(number), 0, ()) for number in range(MAX_CLUBS)))
    assert refusal(MEMBERSHIPS, held, PlaceClaimed("more", 0, ())) == "limit"
    first = held.places[0]
    assert first.binds("ada", None, MINUTE - 1) and not first.binds("ada", None, MINUTE)
    assert len(run(MEMBERSHIPS, held, PlaceClaimed("more", 0, (first.number,))).places) == MAX_CLUBS


def test_a_guest_plays_until_removed_and_the_old_code_admits_nobody():
    dealt = deal_for("ada", False, VARIANTS[KLEINE], 12196, CASUAL)
    state = run(GAME, None, dealt, Open("ada", "code"), Join("bob", "code"))
    state = run(GAME, state, Act("bob", state.game.seq, Play(OPENING[0])), Unseat("ada", "bob", "new"))
    assert state.game.moves == 1
    for command in (Act("bob", state.game.seq, Play(OPENING[1])), Join("eve", "code")):
        assert refusal(GAME, state, command) == "forbidden"


def test_an_invite_that_was_withdrawn_cannot_be_issued_again():
    assert refusal(INVITE, None, Withdrawn()) == "not_found"
    assert run(INVITE, None, Issued(False, ""), Withdrawn(), Issued(True, "")).withdrawn
