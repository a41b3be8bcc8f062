"""A worker's main program. It is run as a script, so it imports nothing but what its jobs name.

Jobs arrive on standard input and outcomes leave on standard output, each a pickle after its length.
"""

import os
import pickle
import signal
import struct
import sys
import threading
import traceback
from queue import SimpleQueue

HEADER = struct.Struct("!Q")
_NICENESS = 10


def frame(value: object) -> bytes:
    data = pickle.dumps(value)
    return HEADER.pack(len(data)) + data


def _receive(jobs: SimpleQueue[bytes]) -> None:
    """Input ends when the parent does, however it dies, and this thread sees that even during a job."""
    with open(os.dup(0), "rb") as source:
        while len(header := source.read(HEADER.size)) == HEADER.size:
            jobs.put(source.read(*HEADER.unpack(header)))
    os._exit(0)


def _outcome(job: bytes) -> bytes:
    try:
        function, args = pickle.loads(job)
        return frame((function(*args), None))
    except Exception as error:
        error.add_note(f"In the worker:\n{traceback.format_exc()}")
        try:
            return frame((None, pickle.loads(pickle.dumps(error))))
        except Exception:
            return frame((None, RuntimeError("".join(traceback.format_exception_only(error)))))


def main() -> None:
    # Ctrl-C reaches the whole process group, and is the parent's to act on. A session of our own would also
    # keep it away, but Linux then schedules the worker as a group of its own, whatever its niceness.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if sys.platform != "win32":
        os.nice(_NICENESS)
    jobs: SimpleQueue[bytes] = SimpleQueue()
    threading.Thread(target=_receive, args=(jobs,), daemon=True).start()
    with open(os.dup(1), "wb") as outcomes:
        os.dup2(2, 1)  # A job that prints must not write into an outcome.
        while True:
            outcome = _outcome(jobs.get())
            try:
                outcomes.write(outcome)
                outcomes.flush()
            except OSError:
                os._exit(0)


if __name__ == "__main__":
    main()
