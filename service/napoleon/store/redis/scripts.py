"""Lua scripts. Each lies beside the module that runs it, and touches one hash slot."""

from collections.abc import Iterable
from hashlib import sha1
from pathlib import Path
from typing import ClassVar

import msgpack

from napoleon.eventlog.log import Entry


class Script:
    sources: ClassVar[dict[str, bytes]] = {}
    """By hash, for a Redis that has not seen a script or has forgotten it."""

    def __init__(self, module_file: str, name: str) -> None:
        source = (Path(module_file).parent / f"{name}.lua").read_bytes()
        self.sha = sha1(source, usedforsecurity=False).hexdigest()
        self.sources[self.sha] = source


def pack_entries(entries: Iterable[Entry]) -> bytes:
    """As one argument, since some hosted services take under 4,000 a command. Lua knows no binary type."""
    rows = [(f"{entry.seq}-0", str(entry.at), entry.key, entry.event) for entry in entries]
    return bytes(msgpack.packb(rows, use_bin_type=False))
