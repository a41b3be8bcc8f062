"""The Lua scripts in `lua/`. Each touches one hash slot."""

from hashlib import sha1
from importlib.resources import files
from typing import ClassVar


class Script:
    sources: ClassVar[dict[str, bytes]] = {}
    """By hash, for a Redis that has not seen a script or has forgotten it."""

    def __init__(self, name: str) -> None:
        source = (files(__package__) / "lua" / f"{name}.lua").read_bytes()
        self.sha = sha1(source, usedforsecurity=False).hexdigest()
        self.sources[self.sha] = source
