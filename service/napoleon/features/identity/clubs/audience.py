"""Keeps a club's live pushes from those who are no longer in it."""

from typing import Any

from napoleon.live.hub import Subscriber, Topic
from napoleon.protocol.clubs import ClubLeftPush
from napoleon.protocol.frames import Push
from napoleon.server.calls import Caller

from .clubs import Clubs


def player_of(subscriber: Subscriber) -> str | None:
    return subscriber.identity.id if isinstance(subscriber, Caller) and subscriber.identity else None


async def dismiss_strangers(topic: Topic[Any], clubs: Clubs, club_id: str) -> None:
    """Ends their subscriptions, and tells them. Call it after reading a value and before sending it."""
    # Listed first, because one who subscribes during the read may have joined after it.
    earlier = list(topic.subscribers)
    members = set(await clubs.members(club_id))
    for subscriber in earlier:
        if player_of(subscriber) not in members and subscriber in topic.subscribers:
            subscriber.push(Push(ClubLeftPush(club_id)))
            topic.remove(subscriber)
