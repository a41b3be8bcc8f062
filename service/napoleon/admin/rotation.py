"""A folder of nightly backups: adds one, drops the oldest, and erases deleted players from the rest."""

import shutil
from pathlib import Path

from napoleon.server.core import Core
from napoleon.store.embedded.server import ROOM_TO_KEEP

from .backup import back_up
from .backup_file import Totals, reading, writing
from .erased import Erased
from .work import AdminError, Advance, unseen

_NIGHTLY = "napoleon-????-??-??.backup"


async def back_up_and_rotate(service: Core, path: Path, keep: int) -> None:
    """No earlier backup is touched until the new one has been read back whole."""
    folder = path.parent
    draft = folder / ".unverified" / path.name
    shutil.rmtree(draft.parent, ignore_errors=True)  # A crash may have left it.
    draft.parent.mkdir(parents=True)

    def progress(label: str, total: int) -> Advance:
        return lambda done: _require_room(folder)

    try:
        totals, left_out = await back_up(service, draft, progress)
        _publish(draft, totals, path)
        if left_out:
            raise AdminError(
                f"{path.name} lacks {len(left_out):,} damaged streams; `napoleon admin check` names them"
            )
        earlier = sorted(set(folder.glob(_NIGHTLY)) - {path}, reverse=True)
        for old in earlier[keep - 1 :]:
            old.unlink()
        erased = Erased(service)
        await erased.find_in_store(unseen)
        faults = []
        for old in earlier[: keep - 1]:
            try:
                await _erase_from(old, erased, draft)
            except AdminError as error:
                faults.append(str(error))
        if faults:
            raise AdminError(f"{path.name} is sound, but an earlier one needs your attention: {faults[0]}")
    finally:
        shutil.rmtree(draft.parent, ignore_errors=True)


async def _erase_from(path: Path, erased: Erased, draft: Path) -> None:
    with reading(path) as old:
        if all(erased.redact(*record) == record.entries for record in old):
            return
        with writing(draft, old.until) as writer:
            for stream, entries in old:
                _require_room(draft.parent)
                if left := await erased.for_old_backup(stream, entries):
                    writer.add(stream, left)
    _publish(draft, writer.totals, path)


def _publish(draft: Path, written: Totals, path: Path) -> None:
    with reading(draft) as verified:
        if verified.totals != written:
            raise AdminError(f"{path.name} does not hold what was written to it")
    draft.replace(path)


def _require_room(folder: Path) -> None:
    """Redis may share the disk, and play stops if that is full."""
    if shutil.disk_usage(folder).free < ROOM_TO_KEEP:
        raise AdminError(f"the disk of {folder} is nearly full")
