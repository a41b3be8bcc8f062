"""The parts of a node that every feature is given."""

from collections.abc import Awaitable, Callable

from napoleon.eventlog.registry import Registry
from napoleon.live.hub import Hub
from napoleon.runtime.calendar import Calendar
from napoleon.runtime.histogram import Histogram
from napoleon.runtime.steps import CHECK_SECONDS, WatchedClock
from napoleon.runtime.tasks import Tasks
from napoleon.store.archiver import Archiver, poll_seconds
from napoleon.store.compaction import POLL_SECONDS, Compaction
from napoleon.store.database import Database
from napoleon.store.store import Store
from napoleon.store.timers import Timers
from napoleon.workers import Workers

from .api import Api
from .limits import AddressLimits
from .session import Session
from .settings import Settings

_SWEEP_SECONDS = 3


class Core:
    def __init__(self, settings: Settings, database: Database, clock: WatchedClock) -> None:
        self.settings = settings
        self.clock = clock
        self.database = database
        self.calendar = Calendar(settings.zone(), clock)
        self.tasks = Tasks()
        self.workers = Workers(settings.solver_size())
        self.store = Store(database, self.tasks, settings.archive_url)
        self.registry = Registry(self.store.log, self.store.outbox, self.tasks, clock)
        self.compaction = compaction = Compaction(database, embedded=settings.embedded)
        self.archiver = Archiver(database, self.store.archive, clock, self.registry.may_archive, compaction)
        self.turns = self.registry.environment.turns
        self.hub = Hub()
        self.limits = AddressLimits(settings)
        self.api = Api(self.tasks, self.limits)
        self.sessions: set[Session] = set()
        self.stopping = False
        self.timers: list[Timers] = []
        self.histograms: dict[str, tuple[str, Histogram]] = {}
        self._periodic: list[tuple[float, Callable[[], Awaitable[object]]]] = []

        self.every(_SWEEP_SECONDS, self.registry.sweep)
        self.every(CHECK_SECONDS, clock.check)
        self.every(POLL_SECONDS, compaction.run_if_due)
        if settings.archive_url and (after := settings.archive_after) is not None:
            self.every(poll_seconds(after), lambda: self.archiver.run_when_due(after))
        self.every(60, self.limits.forget_idle)
        self.publish("append_seconds", "Storing a command's events", self.registry.environment.append_seconds)
        self.publish("projection_lag_seconds", "From an append to its projection", self.store.outbox.lag)

    def every(self, seconds: float, work: Callable[[], Awaitable[object]]) -> None:
        """Registers background work. A node that serves does it; `napoleon admin` does not."""
        self._periodic.append((seconds, work))

    def add_timers(self, name: str, act: Callable[[str], Awaitable[None]]) -> Timers:
        """Each set of timers runs by itself, so that a crowded one delays no other."""
        self.timers.append(timers := Timers(self.database, name, self.clock, act))
        self.every(0.01, timers.fire_and_wait)
        return timers

    def publish(self, name: str, description: str, histogram: Histogram) -> None:
        """Adds a histogram to `/metrics`."""
        self.histograms[f"napoleon_{name}"] = description, histogram

    def start_background_work(self) -> None:
        for seconds, work in self._periodic:
            self.tasks.every(seconds, work)

    async def close(self) -> None:
        await self.tasks.close()
        await self.workers.close()
        await self.store.archive.close()
