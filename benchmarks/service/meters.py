"""What a process has used."""

import sys
import time

import psutil


def cpu_seconds(pid: int) -> float:
    """User and system time of all threads."""
    if sys.platform == "linux":
        # The id that clock_getcpuclockid(3) gives. It counts nanoseconds; /proc/PID/stat counts 10 ms ticks.
        return time.clock_gettime(~pid << 3 | 2)
    times = psutil.Process(pid).cpu_times()
    return times.user + times.system


def resident_bytes(pid: int) -> int:
    return int(psutil.Process(pid).memory_info().rss)


def percentile(ordered: list[float], share: float) -> float:
    return ordered[min(int(len(ordered) * share), len(ordered) - 1)]
