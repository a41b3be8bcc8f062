"""A picture of the CPU that an operation costs, one panel a load."""

from collections.abc import Sequence
from pathlib import Path
from statistics import median

from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.layout_engine import ConstrainedLayoutEngine
from matplotlib.patches import Patch

from .report import number
from .results import CPU, REDIS_CPU, Result

_DURABLE, _REDIS, _OTHERS, _INK = "#1b6b4a", "#a5d2bd", "#9aa0a6", "#202124"


def _panel(axes: Axes, result: Result) -> None:
    widest = 0.0
    for place, metrics in enumerate(result.samples.values()):
        samples, redis = metrics[CPU], median(metrics.get(REDIS_CPU, [0]))
        own = median(samples)
        axes.barh(place, own, 0.66, color=_DURABLE if redis else _OTHERS)
        axes.barh(place, redis, 0.66, left=own, color=_REDIS)
        axes.plot([min(samples), max(samples)], [place, place], color=_INK, linewidth=1)
        end = max(own + redis, *samples)
        label = f"{number(own)} + {number(redis)}" if redis else number(own)
        axes.annotate(label, (end, place), (5, 0), textcoords="offset points", va="center", color=_INK)
        widest = max(widest, end)
    axes.set_title(result.title, loc="left", fontsize=11, fontweight="bold", color=_INK)
    axes.set_yticks(range(len(result.samples)), list(result.samples))
    axes.set_xlim(0, widest * 1.22)
    axes.set_xticks([])
    axes.invert_yaxis()
    axes.tick_params(length=0)
    axes.spines[["top", "right", "bottom"]].set_visible(False)


def plot(results: Sequence[Result], file: Path) -> None:
    heights = [len(result.samples) for result in results]
    size = 8, 1 + 0.3 * sum(heights) + 0.55 * len(heights)
    figure = Figure(figsize=size, dpi=150, layout=ConstrainedLayoutEngine(w_pad=0.15, h_pad=0.1))
    grid = figure.add_gridspec(len(results), height_ratios=heights)
    for place, result in enumerate(results):
        _panel(figure.add_subplot(grid[place]), result)
    figure.suptitle("Microseconds of CPU an operation: median and range, each load on its own scale", size=11)
    names = {
        _DURABLE: "A server that stores every move",
        _REDIS: "Its Redis",
        _OTHERS: "Servers that store nothing",
    }
    keys = [Patch(color=colour, label=name) for colour, name in names.items()]
    figure.legend(handles=keys, loc="outside lower center", ncols=len(keys), frameon=False)
    figure.savefig(file)
