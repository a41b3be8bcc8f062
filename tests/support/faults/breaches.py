"""Broken promises to plant in the evidence of a sound run, with the name that the checker must give each."""

import itertools

from msgspec.structs import replace

from tests.support.faults.checker import FORGOTTEN, exchanges


def acknowledged_move(evidence):
    """A game's entries, and the place in them of a move that was acknowledged."""
    for request, reply in exchanges(evidence.conversations):
        if stored(request, reply):
            return evidence.streams[request["game"]], request["seq"]
    raise AssertionError("no move was acknowledged")


def two_pushes(evidence):
    """A socket's messages, and the place of a push that another for the same game follows."""
    for said in evidence.conversations:
        for place, (one, other) in enumerate(itertools.pairwise(said)):
            if one["type"] == other["type"] == "update" and one["game"] == other["game"]:
                return said, place
    raise AssertionError("nothing was pushed")


def lose_a_move(evidence):
    entries, place = acknowledged_move(evidence)
    del entries[place:]


def double_a_move(evidence):
    """Taken back and made again, so that the stream is still a legal game."""
    entries, place = acknowledged_move(evidence)
    seq, at, key, event = entries[place]
    entries[place + 1 :] = [(seq + 1, at, "", ["u"]), (seq + 2, at, key, event)]


def store_an_illegal_move(evidence):
    entries, place = acknowledged_move(evidence)
    entries[place] = (*entries[place][:3], ["m", "t1-t1"])


def store_a_move_that_nobody_sent(evidence):
    entries, place = acknowledged_move(evidence)
    entries[place] = (*entries[place][:2], "stranger", entries[place][3])


def credit_the_owner_with_a_guests_move(evidence):
    entries, (seq, at, key, event) = next(
        (entries, entry) for entries in evidence.streams.values() for entry in entries if entry[3][0] == "mb"
    )
    entries[seq - 1] = (seq, at, key, ["m", event[1]])


def refuse_a_stored_move(evidence):
    reply = next(reply for request, reply in exchanges(evidence.conversations) if stored(request, reply))
    reply.update(type="error", code="stale")


def stored(request, reply):
    return request["type"] == "move" and reply and reply["type"] == "ok"


def lose_a_deleted_player(evidence):
    """Such a player owns no game here, so only the replies can show the loss."""
    del evidence.accounts[next(id_ for id_, events in evidence.accounts.items() if FORGOTTEN in events)]


def lose_a_games_owner(evidence):
    """No reply names a house bot, or this stranger, so only the game can show the loss."""
    next(iter(evidence.streams.values()))[0][3][5] = "stranger"


def keep_a_deleted_name(evidence):
    for _, reply in exchanges(evidence.conversations):
        if reply and "token" in reply and FORGOTTEN in (events := evidence.accounts[reply["player"]["id"]]):
            events[0][1] = reply["player"]["name"]


def skip_a_push(evidence):
    said, place = two_pushes(evidence)
    del said[place]


def repeat_a_push(evidence):
    said, place = two_pushes(evidence)
    said.insert(place, said[place])


def push_another_event(evidence):
    said, place = two_pushes(evidence)
    said[place]["events"][0]["at"] += 1


def withhold_the_last_event(evidence):
    evidence.watched[0][1].pop()


def drop_a_result(evidence):
    evidence.standings = evidence.standings[1:]


def misreport_a_race(evidence):
    race = evidence.races[0]
    evidence.races[0] = replace(race, entrants=(replace(race.entrants[0], home=-1),))


def rebuild_differently(evidence):
    evidence.rebuilt_pages["/v1/daily"]["dailies"][0]["total"] += 1


BREACHES = {
    lose_a_move: "lost",
    lose_a_deleted_player: "lost",
    lose_a_games_owner: "lost",
    keep_a_deleted_name: "erased",
    double_a_move: "doubled",
    store_an_illegal_move: "folds",
    store_a_move_that_nobody_sent: "unasked",
    credit_the_owner_with_a_guests_move: "credited",
    refuse_a_stored_move: "denied",
    skip_a_push: "frames",
    repeat_a_push: "frames",
    push_another_event: "frames",
    withhold_the_last_event: "watched",
    drop_a_result: "standings",
    misreport_a_race: "races",
    rebuild_differently: "rebuild",
}
