"""Spectators' reactions to a game."""

from typing import Annotated

from .messages import Feature, Ok, Pushed, Request, one_of

REACTIONS = ("bravo", "wow", "hmm", "ouch", "love")
ReactionName = Annotated[str, one_of(*REACTIONS)]


class React(Request, tag="react"):
    """Sends a reaction to a game that this connection watches."""

    game: str
    reaction: ReactionName


class ReactionPush(Pushed, tag="reaction"):
    """How often a reaction was sent to a watched game since the last such push."""

    game: str
    reaction: ReactionName
    count: int


FEATURE = Feature("reactions", replies={React: Ok}, pushes=(ReactionPush,))
