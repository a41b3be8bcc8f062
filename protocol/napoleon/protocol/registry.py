"""The whole protocol. The decoder, the schemas and the browser's types are all made from these tables."""

from . import (
    accounts,
    checks,
    club_home,
    clubs,
    coach,
    dailies,
    games,
    ghosts,
    lessons,
    lobby,
    players,
    profiles,
    races,
    reactions,
    results,
    seasons,
    service,
    tables,
    tv,
)

FEATURES = (
    service.FEATURE,
    players.FEATURE,
    accounts.FEATURE,
    games.FEATURE,
    tables.FEATURE,
    ghosts.FEATURE,
    coach.FEATURE,
    lessons.FEATURE,
    profiles.FEATURE,
    clubs.FEATURE,
    dailies.FEATURE,
    races.FEATURE,
    seasons.FEATURE,
    club_home.FEATURE,
    checks.FEATURE,
    lobby.FEATURE,
    tv.FEATURE,
    reactions.FEATURE,
    results.FEATURE,
)

REPLIES = {
    request: replies if isinstance(replies, tuple) else (replies,)
    for feature in FEATURES
    for request, replies in feature.replies.items()
}
PUSHES = tuple(push for feature in FEATURES for push in feature.pushes)
ROUTES = {route.path: route for feature in FEATURES for route in feature.routes}
