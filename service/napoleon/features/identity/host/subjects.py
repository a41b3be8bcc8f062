"""What actions are about, and whom a moderator may not act on."""

from napoleon.features.identity.players.model import Player
from napoleon.features.play.games.games import Games
from napoleon.features.play.games.model import GameState
from napoleon.runtime.errors import Refusal

from .actions import Subject
from .directory import Directory


class Subjects:
    def __init__(self, directory: Directory, games: Games) -> None:
        async def other_player(typed: str, by: Player | None) -> Player:
            found = await directory.player(typed)
            if by and by.id == found.id:
                raise Refusal("forbidden", "you cannot act on yourself; ask another moderator")
            return found

        async def player(typed: str, by: Player | None) -> Player:
            found = await other_player(typed, by)
            if by and found.moderator:
                raise Refusal("forbidden", "only the command line can act on a moderator")
            return found

        async def game(typed: str, by: Player | None) -> GameState:
            found = await games.get(typed)
            if by and by.id == found.dealt.player:
                raise Refusal("forbidden", "you cannot rule on your own game; ask another moderator")
            return found

        self.player = Subject("player", player)
        self.other_player = Subject("player", other_player)
        """Takes a fellow moderator too."""
        self.game = Subject("game", game)
        self.club = Subject("club", lambda typed, by: directory.club(typed))
        self.invite = Subject("invite", lambda typed, by: directory.invite(typed))
