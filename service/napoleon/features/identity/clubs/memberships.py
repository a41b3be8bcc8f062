"""The stream `memberships:PLAYER`, which lists a player's clubs and limits them across slots without a lock.

A place is claimed here, and then taken in the club's own stream. A claim binds while the player is a member,
or may be about to be. So leaving writes nothing here, and a crash between the two steps frees the place.
"""

from msgspec import Struct

from napoleon.eventlog.aggregate import Aggregate
from napoleon.eventlog.format import STORE_FORMAT, require_known_format
from napoleon.protocol.limits import MAX_CLUBS
from napoleon.runtime.clock import MINUTE
from napoleon.runtime.errors import Refusal

from .model import Club

MAX_CLAIMS = 2000


class Claimed(Struct, frozen=True, array_like=True, tag="claimed"):
    """Stored data: add fields only at the end, with defaults."""

    club: str
    departures: int
    """How often the player had left that club before."""
    lapsed: tuple[int, ...]
    """The numbers of earlier claims that were found not to bind."""
    format: int = STORE_FORMAT


class Place(Struct, frozen=True):
    number: int
    club: str
    departures: int
    claimed_at: int

    def binds(self, player_id: str, club: Club | None, now: int) -> bool:
        if club and player_id in club.members:
            return True
        over = club and (club.closed or club.departures.count(player_id) > self.departures)
        return not over and now < self.claimed_at + MINUTE


class Memberships(Struct, frozen=True):
    places: tuple[Place, ...] = ()
    claims: int = 0

    def besides(self, claim: Claimed) -> list[Place]:
        return [p for p in self.places if p.club != claim.club and p.number not in claim.lapsed]


def decide(held: Memberships | None, command: Claimed, now: int) -> list[Claimed]:
    if held and len(held.besides(command)) >= MAX_CLUBS:
        raise Refusal("limit", f"a player can be in {MAX_CLUBS} clubs; leave one first")
    if held and held.claims >= MAX_CLAIMS:
        raise Refusal("limit", "this player has joined and left clubs too often")
    return [command]


def evolve(player_id: str, held: Memberships | None, event: Claimed, at: int) -> Memberships:
    require_known_format(event.format)
    held = held or Memberships()
    place = Place(held.claims + 1, event.club, event.departures, at)
    return Memberships((*held.besides(event), place), place.number)


MEMBERSHIPS = Aggregate[Memberships, Claimed, Claimed](
    kind="memberships",
    resident=True,
    events=Claimed,
    decide=decide,
    evolve=evolve,
)
