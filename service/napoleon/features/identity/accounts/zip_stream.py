"""A `ZipFile` whose output is taken while it is being written, in flat memory."""

import pickle
import time
from collections.abc import Iterable, Iterator
from functools import partial
from types import SimpleNamespace
from typing import IO, Any, cast
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo


def take(file: IO[bytes]) -> Iterator[bytes]:
    """What has been written to a file, in pieces. The file is then emptied."""
    file.seek(0)
    yield from iter(partial(file.read, 1 << 16), b"")
    file.truncate(file.seek(0))


class _Members:
    """The list of members, kept in a file. `ZipFile` would hold them all in memory until it closes."""

    def __init__(self, file: IO[bytes]) -> None:
        self._file, self._count = file, 0

    def append(self, member: ZipInfo) -> None:
        pickle.dump(member, self._file)
        self._count += 1

    def __len__(self) -> int:
        return self._count

    def __iter__(self) -> Iterator[ZipInfo]:
        self._file.seek(0)
        return (pickle.load(self._file) for _ in range(self._count))


class ZipStream(ZipFile):
    def __init__(self, output: IO[bytes], scratch: IO[bytes]) -> None:
        """Both files are empty. `output` is only appended to, so it may be emptied by `take` at any time."""
        super().__init__(cast(Any, SimpleNamespace(write=output.write, flush=output.flush)), "w")
        self.filelist = cast(Any, _Members(scratch))

    def add(self, name: str, content: Iterable[bytes]) -> None:
        member = ZipInfo(name, time.localtime()[:6])
        member.compress_type = ZIP_DEFLATED
        with self.open(member, "w") as file:
            file.writelines(content)
        self.NameToInfo.clear()  # It too would hold every member.
