"""The last release: its code from git, on the interpreter and packages of this tree."""

import os
import subprocess
import sys
import tarfile
from pathlib import Path

from .failure import Failure
from .service import Napoleon

COMMIT = "aea2880"
_ROOTS = ("protocol", "service", "clients")
_MAIN = "import napoleon.cli as cli, sys; assert cli.__file__.startswith(sys.argv.pop(1)); cli.main()"


def check_out(folder: Path) -> None:
    archive = folder.with_suffix(".tar")
    command = ["git", "archive", "--output", str(archive), COMMIT, *_ROOTS]
    if subprocess.run(command, cwd=Path(__file__).parents[2]).returncode:
        raise Failure(f"the benchmark needs commit {COMMIT}; run it in a full clone")
    with tarfile.open(archive) as files:
        files.extractall(folder, filter="data")


class Release(Napoleon):
    name = f"Release {COMMIT}"
    source: Path

    def program(self) -> list[str]:
        return [sys.executable, "-c", _MAIN, str(self.source)]

    def environment(self) -> dict[str, str]:
        return {"PYTHONPATH": os.pathsep.join(str(self.source / root) for root in _ROOTS)}
