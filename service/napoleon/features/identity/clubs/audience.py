"""Keeps a club's live pushes from those who are no longer in it."""

from typing import Any

from napoleon.live.hub import Topic
from napoleon.protocol.clubs import ClubLeftPush
from napoleon.protocol.frames import Push

from .clubs import Clubs


async def dismiss_strangers(topic: Topic[Any], clubs: Clubs, club_id: str | None) -> set[str]:
    """Ends their subscriptions, tells them, and gives the members. Call it between reading and sending."""
    if club_id is None:
        return set()
    # Listed first, because one who comes during the read may have joined after it.
    earlier = list(topic.viewers)
    members = set(await clubs.members(club_id))
    for viewer in earlier:
        if viewer.player not in members and viewer in topic.viewers:
            viewer.push(Push(ClubLeftPush(club_id)))
            topic.remove(viewer)
    return members
