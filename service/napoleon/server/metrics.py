"""`/metrics`. The figures are plain numbers kept where they arise, and put in Prometheus form when asked."""

from collections.abc import Iterable, Iterator, Mapping
from itertools import accumulate
from typing import Any

from aiohttp import web
from prometheus_client import ProcessCollector, generate_latest
from prometheus_client.core import CounterMetricFamily, GaugeMetricFamily, HistogramMetricFamily, Metric
from prometheus_client.registry import Collector

from napoleon.eventlog.consumer import Consumer
from napoleon.runtime.histogram import BOUNDS, Histogram
from napoleon.store.redis.replicas import Replicas

from .node import NODE, Node


def _buckets(histogram: Histogram) -> list[tuple[str, int]]:
    return list(zip((*map(str, BOUNDS), "+Inf"), accumulate(histogram.counts), strict=True))


def _consumers(consumers: Iterable[Consumer[Any]]) -> Iterable[Metric]:
    labels = ("name",)
    lag = HistogramMetricFamily("napoleon_projection_lag_seconds", "Since the append", labels=labels)
    errors = CounterMetricFamily("napoleon_projection_errors", "Of a projection or policy", labels=labels)
    for consumer in consumers:
        lag.add_metric((consumer.name,), _buckets(consumer.lag), consumer.lag.total)
        errors.add_metric((consumer.name,), consumer.errors)
    return lag, errors


def _replication(shards: Iterable[Replicas]) -> Iterable[Metric]:
    labels = ("redis",)
    awaited = GaugeMetricFamily("napoleon_replicas_awaited", "Replicas that must have a write", labels=labels)
    missing = GaugeMetricFamily("napoleon_replica_missing", "1 while going on without one", labels=labels)
    timeouts = CounterMetricFamily("napoleon_replica_timeouts", "Waits that ran out", labels=labels)
    for shard in shards:
        awaited.add_metric((shard.label,), shard.needed)
        missing.add_metric((shard.label,), shard.missing)
        timeouts.add_metric((shard.label,), shard.timeouts)
    return awaited, missing, timeouts


def sample(node: Node) -> list[Metric]:
    return [*_figures(node), *ProcessCollector(registry=None).collect()]


def _figures(node: Node) -> Iterator[Metric]:
    service = node.service
    yield GaugeMetricFamily("napoleon_connections", "Open websockets", len(node.sessions))
    yield GaugeMetricFamily("napoleon_solver_queue", "Searches waiting for a process", service.workers.queued)

    pending, missing = bool(service.compaction.pending), service.compaction.missing_bytes
    yield GaugeMetricFamily("napoleon_rewrite_pending", "The append-only file awaits a rewrite", pending)
    yield GaugeMetricFamily("napoleon_rewrite_missing_bytes", "Room that the rewrite lacks", missing)

    commands = CounterMetricFamily("napoleon_commands", "Websocket requests", labels=("type", "result"))
    for labels, count in node.dispatcher.results.items():
        commands.add_metric(labels, count)
    yield commands
    dropped = CounterMetricFamily("napoleon_dropped_peers", "Sockets cut by the server", labels=("reason",))
    for reason in ("slow", "silent", "crowded"):
        dropped.add_metric((reason,), node.dropped[reason])
    yield dropped
    yield from _replication(service.database.replicas.values())
    yield from _consumers(service.delivery.consumers.values())

    for name, (description, read) in service.gauges.items():
        yield GaugeMetricFamily(name, description, read())
    for name, (description, histogram) in service.histograms.items():
        yield HistogramMetricFamily(name, description, buckets=_buckets(histogram), sum_value=histogram.total)


def by_worker(samples: Mapping[int, list[Metric]]) -> list[Metric]:
    """Labelled, not summed: a sum would fall when a worker is replaced, which reads as a reset of all."""
    merged: dict[str, Metric] = {}
    for number, families in sorted(samples.items()):
        for family in families:
            target = merged.setdefault(family.name, Metric(family.name, family.documentation, family.type))
            target.samples += [s._replace(labels={**s.labels, "worker": str(number)}) for s in family.samples]
    return list(merged.values())


class Sampled(Collector):
    def __init__(self, families: list[Metric]) -> None:
        self._families = families

    def collect(self) -> list[Metric]:
        return self._families


async def metrics(request: web.Request) -> web.Response:
    node = request.app[NODE]
    gather = node.settings.gather_metrics
    return web.Response(
        body=generate_latest(Sampled(await gather() if gather else sample(node))),
        headers={"Content-Type": "text/plain; version=0.0.4; charset=utf-8"},
    )
