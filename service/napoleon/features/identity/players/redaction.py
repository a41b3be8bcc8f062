"""What is left of stored events once their player has been deleted. Every event keeps its `seq`."""

from collections.abc import Callable, Iterable, Set
from contextlib import suppress
from typing import Any

import msgspec
from msgspec.structs import replace

from napoleon.eventlog.aggregate import Aggregate
from napoleon.eventlog.log import Entry

from .claims import NAME, claim_id
from .invites import INVITE
from .model import DELETED_NAME, PLAYER, Forgotten, Joined, Renamed
from .names import earlier_likenesses, likenesses

_FORGOTTEN = msgspec.msgpack.encode(Forgotten())
_BLANKS = {"name": DELETED_NAME, "token_hash": b"", "device": "", "note": ""}
"""The fields of a player's and an invite's events that are erased."""


def is_forgotten(entries: Iterable[Entry]) -> bool:
    return any(entry.event == _FORGOTTEN for entry in entries)


def claims_of(entries: list[Entry]) -> set[str]:
    """The streams in which the names in a player's entries may have been claimed."""
    names = {event.name for event in _events(PLAYER, entries) if isinstance(event, Joined | Renamed)}
    forms = {form for name in names - {DELETED_NAME} for form in likenesses(name) | earlier_likenesses(name)}
    return {NAME.stream(claim_id(form)) for form in forms}


def redact(stream: str, entries: list[Entry], deleted: Set[str]) -> list[Entry]:
    """Any stream's entries, less what they say of these players' names and devices. It may leave none."""
    kind, _, id_ = stream.partition(":")
    if kind == NAME.kind:
        # A claim stream's own name is a hash of the name, which anyone could test a guess against.
        entries = _changed(
            NAME, entries, lambda c: replace(c, player="", seq=0) if c.player in deleted else c
        )
        return [] if all(claim and not claim.player for claim in _events(NAME, entries)) else entries
    if id_ in deleted and kind in (PLAYER.kind, INVITE.kind):
        return _changed(PLAYER if kind == PLAYER.kind else INVITE, entries, _blanked)
    return entries


def _blanked(event: msgspec.Struct) -> msgspec.Struct:
    return replace(event, **{field: _BLANKS[field] for field in event.__struct_fields__ if field in _BLANKS})


def _changed(
    kind: Aggregate[Any, Any, Any], entries: list[Entry], change: Callable[[Any], Any]
) -> list[Entry]:
    return [
        entry._replace(event=msgspec.msgpack.encode(new))
        if event and (new := change(event)) != event
        else entry
        for entry, event in zip(entries, _events(kind, entries), strict=True)
    ]


def _events(kind: Aggregate[Any, Any, Any], entries: list[Entry]) -> Iterable[Any]:
    """Decodes the entries, with None for one that cannot be read."""
    for entry in entries:
        event = None
        with suppress(msgspec.DecodeError, ValueError):
            event = kind.decode(entry.event)
        yield event
