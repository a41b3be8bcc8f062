"""What a row found: its samples, and the comparisons made from them."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from statistics import median

CPU = "Server CPU, µs"
REDIS_CPU = "Redis CPU, µs"
TOTAL_CPU = "With Redis, µs"
RATE = "A second"
P50, P99 = "p50, ms", "p99, ms"
BYTES = "Bytes sent"
BUSY = "Server busy, %"
LOAD_CPU = "Load's CPU, µs"
LOAD_METRICS = (CPU, REDIS_CPU, RATE, P50, P99)
"""Those that the report shows. The JSON has them all."""


@dataclass
class Comparison:
    what: str
    samples: list[float]
    unit: str

    @property
    def value(self) -> float:
        return median(self.samples)


@dataclass
class Result:
    title: str
    samples: dict[str, dict[str, list[float]]] = field(default_factory=dict)
    """By subject, then by metric."""
    comparisons: list[Comparison] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)

    def add(self, subject: str, figures: Mapping[str, float]) -> None:
        for metric, value in figures.items():
            self.samples.setdefault(subject, {}).setdefault(metric, []).append(value)

    def ratios(self, metric: str, subject: str, base: str) -> list[float]:
        """Sample by sample, so that a drift in the machine's speed cancels out."""
        pairs = zip(self.samples[subject][metric], self.samples[base][metric], strict=True)
        return [own / other for own, other in pairs]

    def compare(self, what: str, samples: list[float], unit: str = "\N{MULTIPLICATION SIGN}") -> None:
        self.comparisons.append(Comparison(what, samples, unit))
