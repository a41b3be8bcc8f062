"""The parts of a node that every feature is given."""

from collections.abc import Awaitable, Callable
from typing import Any

from napoleon.eventlog.aggregate import Aggregate, S
from napoleon.eventlog.delivery import Delivery
from napoleon.eventlog.projection import Projection
from napoleon.eventlog.registry import Registry
from napoleon.eventlog.replica import Environment
from napoleon.eventlog.upkeep import Upkeep
from napoleon.live.hub import Hub
from napoleon.live.online import Online
from napoleon.live.signals import Signals
from napoleon.protocol.messages import Ok
from napoleon.runtime.calendar import Calendar
from napoleon.runtime.histogram import Histogram
from napoleon.runtime.steps import CHECK_SECONDS, WatchedClock
from napoleon.runtime.tasks import Tasks
from napoleon.runtime.workers import Workers
from napoleon.store.archiver import Archiver, poll_seconds
from napoleon.store.embedded.compaction import POLL_SECONDS, Compaction
from napoleon.store.redis.database import Database
from napoleon.store.store import Store
from napoleon.store.views.timers import Timers
from napoleon.store.views.views import CurrentViews, Views

from .api import Api, R
from .calls import Call
from .limits import AddressLimits
from .session import Session
from .settings import Settings
from .site.shell import Previews

_SWEEP_SECONDS = 3


class Core:
    previews: Previews

    def __init__(self, settings: Settings, database: Database, clock: WatchedClock) -> None:
        self.settings = settings
        self.clock = clock
        self.database = database
        self.calendar = Calendar(settings.zone(), clock)
        self.tasks = Tasks()
        self.workers = Workers(settings.solver_size())
        self.store = Store(database, self.tasks, settings.archive_url)
        self.registry = Registry(Environment(self.store.log, self.tasks, clock))
        self.delivery = Delivery(self.registry, self.store.outbox)
        self.upkeep = Upkeep()
        self.compaction = compaction = Compaction(database, embedded=settings.embedded)
        self.archiver = Archiver(database, self.store.archive, clock, self.registry.may_archive, compaction)
        self.turns = self.registry.environment.turns
        self.hub = Hub()
        self.limits = AddressLimits(settings)
        self.api = Api(self.tasks, self.limits)
        self.sessions: set[Session] = set()
        self.signals = Signals(self.store.transient)
        self.online = Online(self.store.transient, clock, self.sessions)
        self.stopping = False
        self.timers: list[Timers] = []
        self.histograms: dict[str, tuple[str, Histogram]] = {}
        self.gauges: dict[str, tuple[str, Callable[[], float]]] = {}
        """For `/metrics`, by name: a description, and what gives the value."""
        self._periodic: list[tuple[float, Callable[[], Awaitable[object]]]] = []

        self.every(_SWEEP_SECONDS, self.delivery.sweep)
        self.every(CHECK_SECONDS, clock.check)
        self.every(POLL_SECONDS, compaction.run_if_due)
        if settings.archive_url and (after := settings.archive_after) is not None:
            self.every(poll_seconds(after), lambda: self.archiver.run_when_due(after))
        self.every(1, self.online.share)
        self.every(1, self._handle_posted_signals)
        self.every(60, self.limits.forget_idle)
        self.publish("append_seconds", "Storing a command's events", self.registry.environment.append_seconds)

    def every(self, seconds: float, work: Callable[[], Awaitable[object]]) -> None:
        """Registers background work. A node that serves does it; `napoleon admin` does not."""
        self._periodic.append((seconds, work))

    def add_projection(self, projection: Projection[S, Views]) -> Views:
        """Gives its views. A read through them waits for this node's own recent appends to show."""
        projection.views = CurrentViews(self.database, self.store.catalog, self.delivery.add(projection))
        return projection.views

    def unwatch(self, kind: type[R], topic: type, id_of: Callable[[R], str] | None = None) -> None:
        """Registers a request that leaves the topic which `id_of` names, or else all of that class."""

        @self.api.request(kind, id_of)
        async def leave(call: Call, request: R) -> Ok:
            self.hub.unsubscribe(call.caller, topic, id_of(request) if id_of else None)
            return Ok()

    def add_timers(
        self,
        name: str,
        source: Aggregate[S, Any, Any],
        *,
        cares: Callable[[S | None, S], bool] = lambda before, after: True,
        schedule: Callable[[Timers, S], Awaitable[None]],
        act: Callable[[str], Awaitable[None]],
    ) -> Timers:
        """Deadlines, as a projection. They are kept in place, so that they fire during a first build too."""
        self.timers.append(timers := Timers(Views(self.database, f"@{name}"), name, self.clock, act))
        self.add_projection(
            Projection(
                name=name,
                version=1,
                source=source,
                cares=cares,
                project=lambda views, state: schedule(timers, state),
                in_place=True,
            )
        )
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

    async def _handle_posted_signals(self) -> None:
        if self.sessions:
            await self.signals.handle_posted()
