"""A club's exhibition shows its boards to members only, but what a watcher sees is settled at `watch`."""

from collections import defaultdict

from napoleon.features.play.games.games import Games
from napoleon.features.play.games.model import GameState
from napoleon.features.play.games.topic import GameTopic
from napoleon.live.hub import Hub

from .races import Races


async def veil_for_former_members(hub: Hub, games: Games, races: Races) -> None:
    """Call this every few seconds."""
    by_race: defaultdict[str, list[tuple[GameTopic, GameState]]] = defaultdict(list)
    for topic in hub.topics(GameTopic):
        if (state := topic.state) and state.dealt.private and state.race:
            by_race[state.race].append((topic, state))
    for race in await races.repository.find_all(by_race, within_reach=True):
        if not (race.terms.club and race.terms.exhibition):
            continue
        members = set(await races.clubs.members(race.terms.club))
        for topic, state in by_race[race.id]:
            for watcher, shown in list(topic.viewers.items()):
                if shown.insider and watcher.player not in members:
                    due = await games.fair_play.visibility(state, watcher.player)
                    if topic.viewers.get(watcher) is shown:
                        topic.change_visibility(watcher, due)
