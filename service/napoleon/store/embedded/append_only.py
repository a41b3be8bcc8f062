"""Clears up what a crash or a power cut leaves of the embedded Redis's append-only files."""

import logging
import os
import re
import shlex
import time
from contextlib import suppress
from pathlib import Path

log = logging.getLogger(__name__)

_MANIFEST = "appendonlydir/appendonly.aof.manifest"
_BLOCK = 65_536


def repair(folder: Path) -> None:
    """Call it only while no Redis runs on the folder."""
    for unfinished in folder.glob("temp-rewriteaof-*.aof"):
        unfinished.unlink()
    manifest = folder / _MANIFEST
    names = (
        re.findall(r"^file ([\w.]+) .*type i", manifest.read_text("latin-1"), re.M)
        if manifest.exists()
        else []
    )
    if names and (latest := manifest.with_name(names[-1])).exists():
        _cut_zeros(latest, folder)


def repair_command(binary: str, folder: Path) -> str:
    """The server's binary is also the repair tool, when it runs under that name."""
    tool = "valkey-check-aof" if "valkey" in Path(binary).name else "redis-check-aof"
    command = shlex.join(["exec", "-a", tool, binary, "--fix", str(folder / _MANIFEST)])
    return f"bash -c {shlex.quote(command)}"


def _cut_zeros(path: Path, folder: Path) -> None:
    """After a power cut, a file can have its new length but not its new bytes, which read as zeros.

    That write was never synced, so never acknowledged. Redis itself drops a command that is cut short.
    """
    with path.open("r+b") as file:
        size = end = file.seek(0, os.SEEK_END)
        last = b""
        while end and not last:
            start = file.seek(max(0, end - _BLOCK))
            last = file.read(end - start).rstrip(b"\0")
            end = start + len(last)
        if end == size:
            return
        file.seek(max(0, end - _BLOCK))
        kept = folder / f"{path.name}.tail-{time.strftime('%Y%m%dT%H%M%SZ', time.gmtime())}"
        # A full disk must not keep the server from starting.
        with suppress(OSError):
            kept.write_bytes(file.read())
        file.truncate(end)
        os.fsync(file.fileno())
    log.warning(
        "the append-only file ended in zeros, as after a power cut; they were cut off",
        extra={"bytes": size - end, "set_aside": kept},
    )
