"""One exception for each way a request can fail."""

from napoleon.protocol.messages import Problem


class NapoleonError(Exception):
    """The base of all errors. `code` is the protocol's; `message` is fit to show to a player."""

    code = "error"

    def __init__(self, message: str) -> None:
        super().__init__(message)
        self.message = message


class BadRequest(NapoleonError):
    """Something that names no variant, deal, move or server, or a field out of range."""

    code = "bad_request"


class Unauthorized(NapoleonError):
    """No player, a wrong token or a wrong invite code."""

    code = "unauthorized"


class Forbidden(NapoleonError):
    """Not your game or race, not now, or against fair play."""

    code = "forbidden"


class NotFound(NapoleonError):
    code = "not_found"


class IllegalMove(NapoleonError):
    """Against the rules, or nothing to undo. The message gives the rule."""

    code = "illegal_move"


class Stale(NapoleonError):
    """The command was for a board that has changed since. It had no effect, and the game is up to date."""

    code = "stale"


class GameOver(NapoleonError):
    code = "game_over"


class NameTaken(NapoleonError):
    code = "name_taken"


class LimitReached(NapoleonError):
    code = "limit"


class ServerFault(NapoleonError):
    """A fault in the server, or an answer that is not the protocol's."""

    code = "internal"


class Unavailable(NapoleonError):
    """The client's patience ran out. The request may or may not have taken effect."""

    code = "unavailable"


class Unreachable(Unavailable):
    """No Napoleon server answered the first attempt to connect."""

    code = "unreachable"


class WebSocketsBlocked(Unreachable):
    """The server answers HTTP, but something in front of it does not pass websockets on."""


class Closed(NapoleonError):
    """The client has been closed."""

    code = "closed"


_BY_CODE = {error.code: error for error in NapoleonError.__subclasses__()}


def error_from(problem: Problem) -> NapoleonError:
    error = _BY_CODE.get(problem.code, NapoleonError)(problem.message)
    error.code = problem.code
    return error
