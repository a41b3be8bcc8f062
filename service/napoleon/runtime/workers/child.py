"""Prepares a solver process before its first job."""

import os
import signal
import threading
import time

_NICENESS = 10
_PARENT_CHECK_SECONDS = 0.25


def prepare(parent: int) -> None:
    # Ctrl-C reaches the whole process group, and is the parent's to act on. A session of our own would also
    # keep it away, but Linux then schedules this process as a group of its own, whatever its niceness.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    os.nice(_NICENESS)
    threading.Thread(target=_end_with, args=(parent,), daemon=True).start()


def _end_with(parent: int) -> None:
    """A parent that is killed cannot stop its children, and a search would run on without it."""
    while os.getppid() == parent:
        time.sleep(_PARENT_CHECK_SECONDS)
    os._exit(0)
