"""Lets any worker answer `/metrics` for all: each serves its own figures on a private unix socket."""

import contextlib
from collections.abc import AsyncIterator
from ctypes import c_int
from dataclasses import dataclass
from pathlib import Path

import aiohttp
from aiohttp import web
from prometheus_client import generate_latest
from prometheus_client.core import CounterMetricFamily, GaugeMetricFamily, Metric
from prometheus_client.parser import text_string_to_metric_families

from napoleon.runtime.tasks import gather
from napoleon.server.metrics import Sampled, by_worker, sample
from napoleon.server.node import Node

_TIMEOUT = aiohttp.ClientTimeout(total=2)


@dataclass(frozen=True)
class WorkerMetrics:
    folder: Path
    workers: int
    restarts: c_int
    """In memory that is shared with the parent, which counts."""

    @contextlib.asynccontextmanager
    async def serving(self, number: int, node: Node) -> AsyncIterator[None]:
        async def answer(_request: web.BaseRequest) -> web.Response:
            return web.Response(body=generate_latest(Sampled(sample(node))))

        runner = web.ServerRunner(web.Server(answer, access_log=None), shutdown_timeout=0.1)
        await runner.setup()
        try:
            # It is gone if every worker has stopped since the start.
            self.folder.mkdir(mode=0o700, exist_ok=True)
            await web.UnixSite(runner, self._socket(number)).start()
            yield
        finally:
            await runner.cleanup()
            with contextlib.suppress(OSError):
                self._socket(number).unlink(missing_ok=True)
                # Works for the last worker to stop, which matters when the parent was killed.
                self.folder.rmdir()

    async def gather(self) -> list[Metric]:
        samples: dict[int, list[Metric]] = {}

        async def ask(number: int) -> None:
            connector = aiohttp.UnixConnector(str(self._socket(number)))
            with contextlib.suppress(TimeoutError, aiohttp.ClientError):
                async with aiohttp.ClientSession(connector=connector, timeout=_TIMEOUT) as session:
                    response = await session.get("http://localhost/", raise_for_status=True)
                    samples[number] = list(text_string_to_metric_families(await response.text("utf-8")))

        await gather(map(ask, range(1, self.workers + 1)))
        return [
            GaugeMetricFamily("napoleon_workers", "Worker processes that answered", len(samples)),
            CounterMetricFamily(
                "napoleon_worker_restarts", "Worker processes that died", self.restarts.value
            ),
            *by_worker(samples),
        ]

    def _socket(self, number: int) -> Path:
        return self.folder / f"{number}.sock"
