"""The actions on players, games, clubs and invites."""

from napoleon.features.identity.accounts.deletion import Deletion
from napoleon.features.identity.clubs.clubs import Clubs
from napoleon.features.identity.clubs.model import Closed, Club, Renamed
from napoleon.features.identity.players.admission import Admission
from napoleon.features.identity.players.invites import Invite, Withdrawn
from napoleon.features.identity.players.model import Appointed, Banned, Excluded, NameLocked, Player
from napoleon.features.identity.players.names import clean_name
from napoleon.features.identity.players.players import Players
from napoleon.features.play.games.model import GameState
from napoleon.runtime.errors import Refusal

from .actions import Actions, Order, Subject
from .directory import label

Switch = Appointed | Banned | Excluded | NameLocked


def add_player_actions(actions: Actions, about: Subject, players: Players, deletion: Deletion) -> None:
    def switch(name: str, field: str, event: Switch, said: str, already: str, on_page: bool = True) -> None:
        """An action that sets one of a player's flags to what `event` holds."""

        @actions.add(name, about, on_page=on_page)
        async def work(player: Player, order: Order) -> str:
            if getattr(player, field) == getattr(event, field):
                return f"{label(player)} {already}."
            await players.change(player.id, event)
            return f"{label(player)} {said}."

    switch("ban", "banned", Banned(True), "is banned", "was banned already")
    switch("unban", "banned", Banned(False), "may play again", "was not banned")
    switch("exclude", "excluded", Excluded(True), "is out of every table", "was excluded already")
    switch("include", "excluded", Excluded(False), "is back in the tables", "was not excluded")
    switch("lock-name", "name_locked", NameLocked(True), "cannot change their name", "was locked already")
    switch("unlock-name", "name_locked", NameLocked(False), "may change their name", "was not locked")
    switch("appoint", "moderator", Appointed(True), "may use /host", "was a moderator already", False)
    switch(
        "unappoint", "moderator", Appointed(False), "is no longer a moderator", "was not a moderator", False
    )

    @actions.add("rename", about)
    async def rename(player: Player, order: Order) -> str:
        return f"{label(player)} is now {(await players.rename(player.id, order.text, by_host=True)).name}."

    # A token would let a moderator play as anyone.
    @actions.add("token", about, on_page=False)
    async def token(player: Player, order: Order) -> str:
        return await players.replace_token(player.id)

    @actions.add("delete", about)
    async def delete(player: Player, order: Order) -> str:
        await deletion.order(player.id)
        await deletion.finish(player.id)
        return f"Player {player.id} is deleted."


def add_game_actions(actions: Actions, about: Subject, players: Players) -> None:
    @actions.add("void", about)
    async def void(game: GameState, order: Order) -> str:
        player = await players.get(game.dealt.player)
        if game.id not in player.voided:
            await players.void(player.id, game.id)
        return f"The {game.dealt.mode} game {game.id} of {label(player)} is void."

    @actions.add("unvoid", about)
    async def unvoid(game: GameState, order: Order) -> str:
        player = await players.get(game.dealt.player)
        if game.id in player.voided:
            await players.void(player.id, game.id, voided=False)
        return f"The {game.dealt.mode} game {game.id} of {label(player)} is not void."


def add_club_actions(actions: Actions, about: Subject, clubs: Clubs) -> None:
    @actions.add("rename-club", about)
    async def rename(club: Club, order: Order) -> str:
        renamed, _ = await clubs.repository.execute(club.id, Renamed(clean_name(order.text)))
        return f"{label(club)} is now {renamed.name}."

    @actions.add("close-club", about)
    async def close(club: Club, order: Order) -> str:
        await clubs.repository.execute(club.id, Closed())
        return f"{label(club)} is closed."


def add_invite_actions(actions: Actions, about: Subject, players: Players, admission: Admission) -> None:
    @actions.add("invite")
    async def invite(_: None, order: Order) -> str:
        return await admission.issue(note=order.text)

    @actions.add("invite-bot")
    async def invite_bot(_: None, order: Order) -> str:
        return await admission.issue(bot=True, note=order.text)

    @actions.add("uninvite", about)
    async def uninvite(invite: Invite, order: Order) -> str:
        if player := await players.find(invite.id):
            raise Refusal("bad_request", f"{label(player)} has used that invite; a ban shuts a player out")
        await admission.invites.execute(invite.id, Withdrawn())
        return "That invite no longer works."
