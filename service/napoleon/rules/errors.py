"""What the rules refuse. Every message is fit to show to a player."""


class RulesError(ValueError):
    """The base of all refusals."""


class NotationError(RulesError):
    """Text that names no variant, deal, card or move."""


class IllegalMove(RulesError):
    """A well-formed command that the rules do not allow here."""


class GameOver(RulesError):
    """A command for a game that has ended."""


class DrawIsFinal(IllegalMove):
    """An undo that would let a contestant look ahead in the stock."""
