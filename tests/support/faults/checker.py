"""Judges a run by what the stores hold. It reads them itself, and folds them by the rules alone."""

import io
import zlib
from collections import Counter, defaultdict
from dataclasses import dataclass, field
from itertools import accumulate, count

import msgpack
import redis

from napoleon.features.compete.matches.house import HOUSE_BOTS
from napoleon.rules import VARIANTS, RulesError
from napoleon.rules.game import Ended, Play, Undo, decide, evolve, new_game

COMMANDS = ("move", "undo", "collect", "resign")
FORGOTTEN = ["forgotten"]
_KINDS = {"dealt": "dealt", "m": "moved", "u": "undone", "e": "ended"}
_SEATS = ("opened", "joined", "left", "removed")
_GUESTS = {"mb": "m", "ub": "u"}
_FIELDS = ("seq", "at", "kind", "home", "moves", "move", "outcome", "by", "player")


@dataclass
class Evidence:
    streams: dict
    """Each game's entries, as (seq, at, key, event)."""
    conversations: list
    watched: list = field(default_factory=list)
    races: list = field(default_factory=list)
    standings: list = field(default_factory=list)
    pages: dict = field(default_factory=dict)
    rebuilt_pages: dict = field(default_factory=dict)
    accounts: dict = field(default_factory=dict)
    """Each player's events."""
    failures: list = field(default_factory=list)
    """What clients and admin commands have complained of."""
    archivings: int = 0
    wakings: int = 0
    """By the nodes' logs, which miss some of the work that a fault cut short."""


async def read_streams(storage, postgres):
    """Every game, read as docs/storage.md says. Nodes may archive it meanwhile, but none may wake it."""
    rows, markers = {}, {}
    for shard in storage.shards:
        for key in shard.client.scan_iter("nap:{??}:game:*", count=1000):
            game = key.decode().rpartition(":")[2]
            try:
                rows[game] = [
                    (int(id_.partition(b"-")[0]), int(row[b"at"]), row[b"key"], row[b"event"])
                    for id_, row in shard.client.xrange(key)
                ]
            except redis.ResponseError:
                markers[game] = shard.client.get(key)
    archived = dict(await postgres.fetch("SELECT name, entries FROM napoleon_streams"))
    for game, marker in markers.items():
        entries = []
        for chunk in msgpack.unpackb(archived[f"game:{game}"]):
            *columns, joined = map(zlib.decompress, chunk)
            steps, lengths, events = map(msgpack.unpackb, columns)
            keys = map(io.BytesIO(joined).read, lengths)
            entries += zip(count(len(entries) + 1), accumulate(steps), keys, events)
        rows[game] = entries[: int(marker[:-13])]
    return {
        game: [(seq, at, key.decode(), msgpack.unpackb(event)) for seq, at, key, event in entries]
        for game, entries in rows.items()
    }


def read_accounts(storage):
    return {
        key.decode().rpartition(":")[2]: [
            msgpack.unpackb(row[b"event"]) for _, row in shard.client.xrange(key)
        ]
        for shard in storage.shards
        for key in shard.client.scan_iter("nap:{??}:player:*", count=1000)
    }


def check(evidence):
    """Every broken promise, as a line that begins with the promise's name."""
    problems, histories = list(evidence.failures), {}
    for game, entries in evidence.streams.items():
        try:
            histories[game] = _fold(entries)
        except (RulesError, ValueError) as error:
            problems.append(f"folds: {game}: {error}")
    problems += _exactly_once(evidence)
    problems += _accounts(evidence)
    problems += _credited(evidence, histories)
    sends = Counter(m["key"] for messages in evidence.conversations for m in messages if m.get("key"))
    for messages in evidence.conversations:
        problems += _frames(messages, histories, sends)
    for game, seen in evidence.watched:
        if seen != [(event["seq"], event["at"], event["kind"]) for event in histories.get(game, ())]:
            problems.append(f"watched: a spectator's {len(seen)} events are not the stream of {game}")
    problems += _standings(evidence, histories)
    problems += _races(evidence, histories)
    for path in evidence.pages.keys() | evidence.rebuilt_pages.keys():
        if evidence.pages.get(path) != evidence.rebuilt_pages.get(path):
            problems.append(f"rebuild: {path} differs")
    return problems


def exchanges(conversations):
    """Each request with its reply, which is None if the socket closed first."""
    for messages in conversations:
        replies = {m["id"]: m for m in messages if m["type"] in ("ok", "error")}
        yield from ((m, replies.get(m["id"])) for m in messages if m.get("sent"))


def _fold(entries):
    """The events that watchers should have had. Unlike the server's fold, this asks the rules again."""
    history, game, owner = [], None, entries[0][3][5]
    seats = {owner}
    for place, (seq, at, _, (tag, *fields)) in enumerate(entries, 1):
        by, tag = fields[-1] if tag in _GUESTS else owner, _GUESTS.get(tag, tag)
        event = {"seq": seq, "at": at, "kind": tag if tag in _SEATS else _KINDS[tag], "by": by}
        if by not in seats:
            raise ValueError(f"the maker of event {seq} had no seat")
        if seq != place or (history and at < history[-1]["at"]) or (tag == "dealt") != (place == 1):
            raise ValueError(f"event {seq} is out of order")
        if tag == "dealt":
            game = new_game(VARIANTS[fields[1]], int(fields[2]))
            if list(game.position.piles) != fields[3]:
                raise ValueError("the cards are not those of the deal")
        elif tag in _SEATS:
            if tag != "opened":
                event |= {"player": fields[0], "by": owner if tag == "removed" else fields[0]}
                (seats.add if tag == "joined" else seats.discard)(fields[0])
        elif tag == "e":
            event["by"] = history[-1]["by"] if fields[0] == "won" else owner
            if game.outcome or game.position.won != (fields[0] == "won"):
                raise ValueError(f"event {seq} is not a possible ending")
            game, event["outcome"] = evolve(game, Ended(fields[0])), fields[0]
        else:
            decided = decide(game, Play(fields[0]) if tag == "m" else Undo())[0]
            event["move"] = fields[0] if tag == "m" else game.last.move
            game = evolve(game, decided)
        history.append(event | {"home": game.position.home, "moves": game.moves})
    return history


def _exactly_once(evidence):
    places = defaultdict(list)
    for game, entries in evidence.streams.items():
        for seq, _, key, _ in entries:
            if key:
                places[key].append((game, seq))
    yield from (f"doubled: key {key} is at {found}" for key, found in places.items() if len(found) > 1)

    asked, games_of = set(), defaultdict(set)
    for request, reply in exchanges(evidence.conversations):
        key, stored = request.get("key"), reply and reply["type"] == "ok"
        if request["type"] in COMMANDS:
            asked.add(key)
            place = request["game"], request["seq"] + 1
            if stored and reply["events"]:
                if place not in places.get(key, ()) or not _made_by(request, evidence.streams[place[0]], key):
                    yield f"lost: the acknowledged {request['type']} {key} is not at {place}"
            elif key in places and reply and reply.get("code") != "unavailable":
                yield f"denied: {key} is stored, but was answered {reply.get('code', 'with no events')}"
        elif request["type"] in ("new", "daily") and stored:
            view = reply["view"]
            games_of[key or view["player"]["id"]].add(view["id"])
            if view["id"] not in evidence.streams:
                yield f"lost: the acknowledged game {view['id']}"
    yield from (f"unasked: nobody sent {key}" for key in places.keys() - asked)
    yield from (f"doubled: one request began {games}" for games in games_of.values() if len(games) > 1)


def _accounts(evidence):
    """Every owner and every acknowledged player, name and deletion is stored. Deletion erases names."""
    owners = {entries[0][3][5] for entries in evidence.streams.values()}
    yield from (f"lost: player {owner}, who owns a game" for owner in owners - evidence.accounts.keys())
    for messages in evidence.conversations:
        player = None
        for request, reply in exchanges([messages]):
            if not reply or reply["type"] != "ok" or request["type"] not in ("hello", "rename", "forget"):
                continue
            player = reply.get("player", player)
            events = evidence.accounts.get(player["id"], [])
            named = any(event[1:2] == [player["name"]] for event in events)
            if FORGOTTEN in events and named:
                yield f"erased: the deleted player {player['id']} still has a name"
            elif FORGOTTEN not in events and (request["type"] == "forget" or not named):
                yield f"lost: the acknowledged {request['type']} of player {player['id']}"


def _credited(evidence, histories):
    """Each stored event of a command names the player on whose socket that command was sent."""
    senders = {}
    for messages in evidence.conversations:
        player = next((m["player"]["id"] for m in messages if "token" in m and not m.get("sent")), None)
        senders |= {m["key"]: player for m in messages if m.get("sent") and m.get("key")}
    for game, history in histories.items():
        # A house bot's moves come from the nodes, with no key.
        sender = history[0]["by"] if history[0]["by"] in HOUSE_BOTS else None
        for (seq, _, key, _), event in zip(evidence.streams[game], history, strict=True):
            sender = senders.get(key) if key else sender  # Only a command's first event has its key.
            if "move" in event and event["by"] != sender:
                yield f"credited: event {seq} of {game} names {event['by']}, but {sender} sent it"


def _made_by(request, entries, key):
    event = next(event for _, _, stored_key, event in entries if stored_key == key)
    if event[0] in _GUESTS:
        event = [_GUESTS[event[0]], *event[1:-1]]
    expected = {"move": ["m", request.get("move")], "undo": ["u"], "resign": ["e", "resigned"]}
    return event[0] == "m" if request["type"] == "collect" else event == expected[request["type"]]


def _frames(messages, histories, sends):
    """One socket got each game's events in order, without gap or repeat, and as they are stored."""
    waiting, held = {}, {}
    for message in messages:
        if message.get("sent"):
            waiting[message["id"]] = message
            continue
        request = {}
        if message["type"] in ("ok", "error") and not (request := waiting.pop(message["id"], None)):
            yield f"frames: a second reply, {message}"
        elif message["type"] == "reset" or message.get("code") == "internal":
            yield f"frames: no injected fault can cause {message}"
        elif view := message.get("view"):
            held[view["id"]] = view["seq"]
            if request.get("after") is not None:
                yield f"frames: a watch of {view['id']} could not resume"
            shown = {name: view[name] for name in ("seq", "at", "home", "moves")}
            yield from _as_stored(view["id"], [shown], histories)
        elif "events" in message:
            game, events = message["game"], message["events"]
            after = request.get("after", request.get("seq", held.get(game)))
            if after is None or [e["seq"] for e in events] != list(range(after + 1, after + 1 + len(events))):
                yield f"frames: {game} went from {after} to {[e['seq'] for e in events]}"
                continue
            yield from _as_stored(game, events, histories)
            if request.get("type") == "watch":
                held[game] = after + len(events)
            elif game in held and events:
                may_repeat = sends[request.get("key")] > 1
                if after > held[game] or (after < held[game] and not may_repeat):
                    yield f"frames: {game} went from {held[game]} to {after + 1} in a reply"
                held[game] = max(held[game], after + len(events))


def _as_stored(game, events, histories):
    history = histories.get(game, ())
    for event in events:
        stored = history[event["seq"] - 1] if event["seq"] <= len(history) else {}
        if any(event[name] != stored.get(name) for name in _FIELDS if name in event):
            yield f"frames: {game} showed {event}, but holds {stored}"


def _best(history):
    event = max(history, key=lambda event: event["home"])
    return event["home"], event["moves"], event["at"] - history[0]["at"]


def _standings(evidence, histories):
    results = {}
    for game, history in histories.items():
        if "daily" in evidence.streams[game][0][3] and "outcome" in history[-1]:
            home, moves, ms = _best(history)
            results[game] = -home, moves, ms
    order = sorted(results.values())
    expected = sorted((order.index(result) + 1, game, result) for game, result in results.items())
    listed = [
        (row["rank"], row["game"], (-row["home"], row["moves"], row["ms"])) for row in evidence.standings
    ]
    if listed != expected:
        yield f"standings: the table and the streams differ in {set(listed) ^ set(expected) or 'order'}"


def _races(evidence, histories):
    for race in evidence.races:
        for entrant in race.entrants:
            history = histories.get(entrant.game)
            shown = entrant.status, (entrant.home, entrant.moves, entrant.ms)
            if not history or shown != (history[-1].get("outcome"), _best(history)):
                yield f"races: {race.id} finished with {shown} for {entrant.game}"
