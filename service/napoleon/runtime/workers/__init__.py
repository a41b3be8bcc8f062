"""A bounded pool of low-priority processes, shared fairly, that keeps search off the event loop."""

from .pool import StarvedError, Workers
from .scheduler import Asker, Priority, solver_busy

__all__ = ["Asker", "Priority", "StarvedError", "Workers", "solver_busy"]
