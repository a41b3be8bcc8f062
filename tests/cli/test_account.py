"""`napoleon account`, and through it the SDK's part."""

import json
import zipfile

from napoleon.client import connect
from napoleon.terminal.identity import token_path


async def test_joining_listing_downloading_and_deleting(online, node, monkeypatch):
    async def account(*words):
        status, output, errors = await online.quick("account", *words)
        return output if status == 0 else f"refused: {errors}"

    assert "no player" in await account("export", "me.zip")
    earlier = [(await online.quick("whoami", "--new", "--show-token"))[1] for _ in range(2)]
    async with connect(node.url) as first:
        await first.rename("Ney")
        link = (await first.pair()).link
        assert "You are Ney" in await account("join", link)
        assert "wrong, used" in await account("join", link)
        monkeypatch.setenv("XDG_CONFIG_HOME", online.env["XDG_CONFIG_HOME"])
        assert sorted(path.read_text() for path in token_path(node.url).parent.glob("*.old*")) == sorted(
            earlier
        )

        async with connect(node.url, pair=(await account("pair")).split()[0]) as third:
            assert third.player == first.player
            for session in [s for s in node.service.sessions if s.identity]:
                session.abort()
            assert [device.current for device in await third.devices()] == [False, False, True]
    assert (await account("devices", "--clear")).count("\n") == 1

    await account("export", "me.zip")
    assert json.loads(zipfile.ZipFile(online.folder / "me.zip").read("player.json"))["name"] == "Ney"
    assert "to confirm" in await account("delete", "Murat")
    assert "deleted" in await account("delete", "Ney")
    assert (await node.get(f"/v1/players/{first.player.id}"))["name"] == "Deleted player"
    assert not token_path(node.url).exists()


async def test_a_refused_name_makes_no_player(online):
    status, _, err = await online.quick("whoami", "--name", "x" * 99)
    assert (status, "at most" in err, list(online.folder.rglob("tokens/*"))) == (1, True, [])
