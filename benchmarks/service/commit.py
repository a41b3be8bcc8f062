"""The server of an earlier commit: its code from git, on the interpreter and packages of this tree."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

from .failure import Failure
from .service import Napoleon

_ROOTS = ("protocol", "service", "clients")
_MAIN = "import napoleon.cli as cli, sys; assert cli.__file__.startswith(sys.argv.pop(1)); cli.main()"


def _git(*arguments: str) -> str:
    done = subprocess.run(["git", *arguments], cwd=Path(__file__).parents[2], capture_output=True, text=True)
    if done.returncode:
        raise Failure(f"git cannot give that commit: {done.stderr.strip()}")
    return done.stdout.strip()


def check_out(revision: str, folder: Path) -> type[Napoleon]:
    commit = _git("rev-parse", "--verify", "--short", "--end-of-options", f"{revision}^{{commit}}")
    archive = folder.with_suffix(".zip")
    _git("archive", "--output", str(archive), commit, *_ROOTS)
    shutil.unpack_archive(archive, folder)

    class Earlier(Napoleon):
        name = f"Commit {commit}"

        def program(self) -> list[str]:
            return [sys.executable, "-c", _MAIN, str(folder)]

        def environment(self) -> dict[str, str]:
            return {"PYTHONPATH": os.pathsep.join(str(folder / root) for root in _ROOTS)}

    return Earlier
