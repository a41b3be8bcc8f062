"""The packages and the Node that the peers run on."""

import functools
import shutil
import subprocess
from pathlib import Path

from benchmarks.service.failure import Failure

FOLDER = Path(__file__).parent
_NODE_MAJOR = 22
_NODE_PACKAGE = "node@22.23.3"


def _output(*command: str) -> str:
    done = subprocess.run(command, cwd=FOLDER, capture_output=True, text=True)
    if done.returncode:
        raise Failure(f"`{' '.join(command)}` failed:\n{done.stderr}")
    return done.stdout.strip()


@functools.cache
def node() -> str:
    """The path of a Node that is new enough, with the packages installed."""
    found = shutil.which("node")
    if not found or not shutil.which("npm"):
        raise Failure("the peers need Node and npm; install them, or run without PEERS=1")
    installed, lock = FOLDER / "node_modules/.package-lock.json", FOLDER / "package-lock.json"
    if not installed.exists() or installed.stat().st_mtime < lock.stat().st_mtime:
        _output("npm", "ci")
    if int(_output(found, "-p", "parseInt(process.versions.node)")) >= _NODE_MAJOR:
        return found
    return _output("npx", "--yes", "--package", _NODE_PACKAGE, "--call", "node -p process.execPath")


def versions() -> str:
    def of(package: str) -> str:
        return _output(node(), "-p", f"require('./node_modules/{package}/package.json').version")

    runtime = _output(node(), "-p", "process.versions.node")
    return f"Node {runtime}, Colyseus {of('@colyseus/core')}, boardgame.io {of('boardgame.io')}"
