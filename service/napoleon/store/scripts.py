"""The Lua scripts in `lua/`. Each touches one hash slot."""

from hashlib import sha1
from importlib.resources import files


class Script:
    def __init__(self, name: str) -> None:
        self.source = (files(__package__) / "lua" / f"{name}.lua").read_bytes()
        self.sha = sha1(self.source, usedforsecurity=False).hexdigest()
