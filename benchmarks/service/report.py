"""A run as Markdown and as JSON."""

import json
import os
import platform
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import asdict
from importlib.metadata import version
from pathlib import Path
from statistics import median

import psutil

from .results import CPU, LOAD_METRICS, REDIS_CPU, Result


def hardware() -> str:
    processor, cpuinfo = platform.processor() or platform.machine(), Path("/proc/cpuinfo")
    for line in cpuinfo.read_text().splitlines() if cpuinfo.exists() else ():
        if line.startswith("model name"):
            processor = line.partition(":")[2].strip()
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    return (
        f"{processor}, {cores} cores shared by the servers and the load, "
        f"{psutil.virtual_memory().total / 2**30:.0f} GiB, {platform.system()}; "
        f"Python {platform.python_version()}, aiohttp {version('aiohttp')}, uvloop {version('uvloop')}"
    )


def number(value: float) -> str:
    """Three figures, or the whole number."""
    return f"{value:,.{0 if abs(value) >= 99.95 else 1 if abs(value) >= 9.995 else 2}f}"


def _spread(samples: Sequence[float], unit: str = "") -> str:
    middle = f"{number(median(samples))} {unit}".strip()
    return f"{middle} ({number(min(samples))} to {number(max(samples))})" if len(samples) > 1 else middle


def _table(head: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    """A first cell that repeats the one above is left blank."""
    lines, above = [], None
    for first, *rest in rows:
        lines.append(f"| {' | '.join(['' if first == above else first, *rest])} |")
        above = first
    return "\n".join([f"| {' | '.join(head)} |", "|---" * len(head) + "|", *lines]) if lines else ""


def _load_cell(metric: str, samples: Sequence[float] | None) -> str:
    if not samples:
        return ""
    return _spread(samples) if metric in (CPU, REDIS_CPU) else number(median(samples))


def markdown(conditions: str, results: Mapping[str, Result]) -> str:
    compared, loads, others = [], [], []
    for result in results.values():
        title = result.title
        compared += [[title, each.what, _spread(each.samples, each.unit)] for each in result.comparisons]
        for subject, metrics in result.samples.items():
            if CPU in metrics:
                loads.append([title, subject, *(_load_cell(m, metrics.get(m)) for m in LOAD_METRICS)])
            else:
                others += [[title, subject, metric, _spread(samples)] for metric, samples in metrics.items()]
    parts = (
        conditions,
        _table(("Load", "Figure", "Measured"), compared),
        _table(("Each operation", "Server", *LOAD_METRICS), loads),
        _table(("Load", "Of", "Figure", "Measured"), others),
        "\n".join(f"- {r.title}. {' '.join(r.notes)}" for r in results.values() if r.notes),
    )
    return "\n\n".join(filter(None, parts))


def as_json(conditions: str, results: Mapping[str, Result]) -> str:
    rows = {name: asdict(result) for name, result in results.items()}
    return json.dumps({"conditions": conditions, "rows": rows}, indent=1, ensure_ascii=False) + "\n"
