"""A bounded pool of low-priority processes, shared fairly, that keeps search off the event loop."""

from .pool import Overrun, Workers
from .scheduler import Asker, Priority, solver_busy

__all__ = ["Asker", "Overrun", "Priority", "Workers", "solver_busy"]
