"""Jobs for the pool's tests. Workers import this module, so it stays light."""

import os
import signal
import sys
import time
from pathlib import Path


def spin(marker):
    """Writes its process id, then searches for ever."""
    Path(f"{marker}.new").write_text(str(os.getpid()))
    Path(f"{marker}.new").rename(marker)
    while True:
        pass


def wait_for(gate):
    while not Path(gate).exists():
        time.sleep(0.005)
    return os.getpid()


def die_once(marker):
    if not Path(marker).exists():
        Path(marker).touch()
        die()
    return "survived"


def die():
    os.kill(os.getpid(), signal.SIGKILL)


def modules():
    return {name.partition(".")[0] for name in sys.modules}
