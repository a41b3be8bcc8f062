"""A bounded pool of low-priority processes, shared fairly, that keeps search off the event loop."""

from .pool import Workers

__all__ = ["Workers"]
