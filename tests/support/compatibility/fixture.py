"""The committed backup of a small club, and what its own server said before the backup was taken."""

import json
from pathlib import Path
from types import SimpleNamespace

from napoleon.admin.backup_file import reading
from napoleon.admin.restore import restore
from tests.support.compatibility.listing import as_listed_now
from tests.support.compatibility.matching import without_additions

RELEASES = sorted(
    (Path(__file__).parents[2] / "compatibility").glob("v[0-9]*"), key=lambda folder: int(folder.name[1:])
)
"""A folder of fixtures for each, oldest first."""
BACKUP = RELEASES[0] / "club.backup"
CLUB = json.loads(BACKUP.with_suffix(".json").read_text(encoding="utf-8"))


async def restore_file(node, path=BACKUP):
    with reading(path) as archive:
        return await restore(node.service, archive)


async def require_club(node, club=CLUB):
    """The node's clock must stand at `club["now"]`."""
    member = SimpleNamespace(token=club["tokens"]["Ada"])
    banned, unlisted = club["players"]["Cheat"], club["players"]["Robot"]
    hidden = {banned} if club is CLUB else {banned, unlisted}
    for viewer, routes in ((None, club["routes"]), (member, club.get("members_routes", {}))):
        for path, recorded in routes.items():
            # Releases of formats 1 and 2 showed a banned player's name.
            recorded = json.loads(json.dumps(recorded).replace("Sorry", "Banned player"))
            recorded = as_listed_now(recorded, hidden)
            assert without_additions(await node.get(path, viewer), recorded) == recorded, path
