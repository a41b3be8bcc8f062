"""The stream `name:HASH`, which keeps names unique across slots without a lock.

A name is claimed in the stream of each of its likenesses, and then taken in the player's own stream. A claim
binds while that player bears the name, or may be about to. So nothing is ever released, and a crash between
the two steps frees the name by itself.
"""

import hashlib

from msgspec import Struct

from napoleon.eventlog.aggregate import Aggregate
from napoleon.eventlog.format import STORE_FORMAT, require_known_format
from napoleon.runtime.clock import MINUTE

from .model import Player
from .names import likenesses


class Claimed(Struct, frozen=True, array_like=True, tag="claimed"):
    player: str
    seq: int
    """The event in the player's stream that is to take the name."""
    format: int = STORE_FORMAT


class Name(Struct, frozen=True):
    claim: Claimed
    claimed_at: int
    claims: int


class Claim(Struct):
    claimed: Claimed
    replacing: Name | None
    """The state whose claim was found not to bind. If another has followed, nothing is stored."""


def decide(name: Name | None, command: Claim, now: int) -> list[Claimed]:
    return [command.claimed] if name == command.replacing else []


def evolve(digest: str, name: Name | None, event: Claimed, at: int) -> Name:
    require_known_format(event.format)
    return Name(event, at, name.claims + 1 if name else 1)


def binds(name: Name, form: str, holder: Player | None, now: int) -> bool:
    """Whether the latest claim on a likeness keeps others from it. `holder` is the player who made it."""
    if holder and form in likenesses(holder.name):
        return True
    return (holder.seq if holder else 0) < name.claim.seq and now < name.claimed_at + MINUTE


def claimable_forms(name: str) -> dict[str, str]:
    """A name's likenesses, by the id of the stream in which each is claimed."""
    return {claim_id(form): form for form in likenesses(name)}


def claim_id(form: str) -> str:
    return hashlib.sha256(form.encode(errors="replace")).hexdigest()[:32]


NAME = Aggregate[Name, Claimed, Claim](
    kind="name",
    resident=True,
    events=Claimed,
    decide=decide,
    evolve=evolve,
    is_id=bool,
    prerequisite=True,
)
