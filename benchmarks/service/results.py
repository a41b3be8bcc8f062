"""What a row found: samples, one a round, and the targets that they are held to."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from statistics import median

CPU = "Server CPU, µs"
REDIS_CPU = "Redis CPU, µs"
RATE = "A second"
P50, P99 = "p50, ms", "p99, ms"
BYTES = "Bytes sent"
BUSY = "Server busy, %"
LOAD_CPU = "Load's CPU, µs"
LOAD_METRICS = (CPU, REDIS_CPU, RATE, P50, P99, BYTES, BUSY, LOAD_CPU)


@dataclass
class Check:
    what: str
    samples: list[float]
    unit: str
    limit: float | None
    """None for a figure that is only reported."""
    strictly_below: bool = False

    @property
    def value(self) -> float:
        return median(self.samples)

    @property
    def met(self) -> bool | None:
        if self.limit is None:
            return None
        return self.value < self.limit if self.strictly_below else self.value <= self.limit


@dataclass
class Result:
    title: str
    samples: dict[str, dict[str, list[float]]] = field(default_factory=dict)
    """By subject, then by metric."""
    checks: list[Check] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)

    def add(self, subject: str, figures: Mapping[str, float]) -> None:
        for metric, value in figures.items():
            self.samples.setdefault(subject, {}).setdefault(metric, []).append(value)

    def ratios(self, metric: str, subject: str, base: str) -> list[float]:
        """Round by round, so that a drift in the machine's speed cancels out."""
        pairs = zip(self.samples[subject][metric], self.samples[base][metric], strict=True)
        return [own / other for own, other in pairs]

    def check(
        self, what: str, samples: list[float], limit: float | None, unit: str = "\N{MULTIPLICATION SIGN}"
    ) -> None:
        self.checks.append(Check(what, samples, unit, limit))
