"""Measures the service on loopback, and prints the figures as Markdown. Progress and pids go to stderr."""

import argparse
import asyncio
import contextlib
import os
import resource
import signal
import sys
import tempfile
import time
from pathlib import Path
from typing import Any

import uvloop

from benchmarks.peers import runtime
from benchmarks.peers.boardgame import BoardgameIo
from benchmarks.peers.colyseus import Colyseus, DurableColyseus

from . import commit, report
from .failure import Failure
from .harness import Harness
from .results import CPU, Result
from .rows import ROWS
from .server import say

_OPEN_FILES = 16_384
_TIMEOUT_SECONDS = 300


def _arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(
        prog="python -m benchmarks.service",
        description=__doc__,
        epilog="PEERS=1 adds Colyseus and boardgame.io. Redis writes to TMPDIR, so keep that on a real disk.",
    )
    parser.add_argument("--only", nargs="+", choices=ROWS, metavar="ROW", help=f"of: {', '.join(ROWS)}")
    parser.add_argument("--runs", type=int, default=3, help="each on new servers; default: %(default)s")
    parser.add_argument("--rounds", type=int, default=4, help="in a run; default: %(default)s")
    parser.add_argument("--seconds", type=float, default=0.5, help="of load a round; default: %(default)s")
    parser.add_argument(
        "--against", metavar="COMMIT", help="also measure an earlier commit, and print the ratios"
    )
    parser.add_argument("--json", type=Path, metavar="FILE", help="write every sample")
    parser.add_argument("--plot", type=Path, metavar="FILE", help="draw the CPU figures as a PNG")
    arguments = parser.parse_args()
    if min(arguments.runs, arguments.rounds) < 1 or not 0 < arguments.seconds <= 3600:
        parser.error("--runs and --rounds are at least 1, and --seconds is above 0 and at most 3600")
    if arguments.against and (arguments.json or arguments.plot):
        parser.error("--against only prints, so it goes with neither --json nor --plot")
    for file in (arguments.json, arguments.plot):
        if file and not file.parent.is_dir():
            parser.error(f"there is no folder {file.parent}")
    return arguments


def _allow_many_sockets() -> None:
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    if soft != resource.RLIM_INFINITY and soft < _OPEN_FILES:
        try:
            resource.setrlimit(resource.RLIMIT_NOFILE, (_OPEN_FILES, hard))
        except (ValueError, OSError):
            raise Failure(f"the benchmark needs {_OPEN_FILES} open files; raise `ulimit -Hn`") from None


async def _run_row(harness: Harness, name: str) -> Result:
    """The row's result, unless a socket reports a fault first."""
    row = asyncio.create_task(ROWS[name](harness))
    outcomes: list[asyncio.Future[Any]] = [row, harness.failure]
    timeout = _TIMEOUT_SECONDS + 10 * harness.runs * (harness.rounds + 1) * harness.seconds
    try:
        await asyncio.wait(outcomes, timeout=timeout, return_when=asyncio.FIRST_COMPLETED)
        if harness.failure.done():
            raise harness.failure.result()
        if not row.done():
            raise Failure(f"`{name}` did not finish in {timeout:.0f} s")
        return row.result()
    finally:
        if row.cancel():
            with contextlib.suppress(asyncio.CancelledError):
                await row


async def _run(arguments: argparse.Namespace, folder: Path) -> tuple[str, dict[str, Result]]:
    # So that the servers are stopped, as they are on Ctrl-C.
    asyncio.get_running_loop().add_signal_handler(signal.SIGTERM, signal.raise_signal, signal.SIGINT)
    peers = (Colyseus, DurableColyseus, BoardgameIo) if os.environ.get("PEERS") == "1" else ()
    peer_versions = f"; {runtime.versions()}" if peers else ""
    against = [commit.check_out(arguments.against, folder / "against")] if arguments.against else []
    harness = Harness(folder, arguments.runs, arguments.rounds, arguments.seconds, against, peers)
    async with asyncio.timeout(_TIMEOUT_SECONDS):
        redis = await harness.prepare()
    results = {}
    for name in dict.fromkeys(arguments.only or ROWS):
        say(name)
        began = time.monotonic()
        results[name] = await _run_row(harness, name)
        for each in results[name].comparisons:
            say(f"  {each.what}: {report.number(each.value)} {each.unit}")
        say(f"  in {time.monotonic() - began:.0f} s")
    conditions = (
        f"{report.hardware()}, {redis} with `appendfsync always`{peer_versions}. "
        f"Medians, with the range, of up to {harness.runs} runs on new servers. "
        f"A run of a CPU row is the mean of {harness.rounds} interleaved rounds of {harness.seconds:g} s."
    )
    return conditions, results


def main() -> None:
    arguments = _arguments()
    _allow_many_sockets()
    with tempfile.TemporaryDirectory(prefix="napoleon-bench-") as folder:
        conditions, results = uvloop.run(_run(arguments, Path(folder)))
    print(report.markdown(conditions, results))
    if arguments.json:
        arguments.json.write_text(report.as_json(conditions, results), encoding="utf-8")
    if arguments.plot:
        from .plot import plot  # Only this needs matplotlib.

        loads = [r for r in results.values() if all(CPU in metrics for metrics in r.samples.values())]
        if not loads:
            raise Failure("none of these rows measures the CPU of an operation, so there is nothing to plot")
        plot(loads, arguments.plot)


try:
    main()
except Failure as failure:
    sys.exit(f"The benchmark failed: {failure}")
except KeyboardInterrupt:
    sys.exit(130)
