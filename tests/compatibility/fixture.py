"""The committed backup of a small club, and what its own server said before the backup was taken."""

import json
from pathlib import Path

from napoleon.admin.backup_file import reading
from napoleon.admin.restore import restore
from tests.compatibility.matching import without_additions

BACKUP = Path(__file__).parent / "v1" / "club.backup"
CLUB = json.loads(BACKUP.with_suffix(".json").read_text(encoding="utf-8"))


async def restore_file(node, path=BACKUP):
    with reading(path) as archive:
        return await restore(node.service, archive)


async def require_club(node):
    """The node's clock must stand at `CLUB["now"]`."""
    for path, recorded in CLUB["routes"].items():
        assert without_additions(await node.get(path), recorded) == recorded, path
