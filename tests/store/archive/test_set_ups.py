"""The archive as hosts really set it up: a pooler, a provider's URL, a closed home folder, a copied file."""

import asyncio
import os
import re
import socket
import sqlite3
import subprocess
from contextlib import closing
from pathlib import Path

import pytest
import trustme

from napoleon.admin.archive import archive
from napoleon.hosting.wiring import open_service
from napoleon.runtime.errors import StartupError
from napoleon.server.settings import Settings
from napoleon.store.archive.sqlite import Sqlite
from tests.support.archives import is_archived
from tests.support.games import OPENING
from tests.support.pgbouncer import needs_pgbouncer, run_pgbouncer
from tests.support.postgres import PostgresServer, find_programs
from tests.support.servers import NAPOLEON, clean_environment

DOCS = Path(__file__).parents[3] / "docs" / "archive.md"


async def refusal(storage, url):
    """Why a node does not start on this archive; None if it does."""
    try:
        async with open_service(Settings(archive_url=url), storage.url):
            return None
    except StartupError as error:
        return str(error)


@needs_pgbouncer
async def test_two_nodes_share_a_pooler_in_transaction_mode(
    start_node, storage, postgres, postgres_url, tmp_path
):
    async with run_pgbouncer(postgres, tmp_path) as port:
        url = postgres_url.replace(f":{postgres.port}/", f":{port}/")
        nodes = [await start_node(archive_url=url) for _ in range(2)]
        player = await nodes[0].player()
        games = [(await player.new())["id"] for _ in range(10)]
        await asyncio.gather(*(archive(node.service, 0) for node in nodes))
        assert all(is_archived(storage, f"game:{game}") for game in games)
        await asyncio.gather(*(nodes[1].get(f"/v1/games/{game}") for game in games))
        await player.ok("move", game=games[0], seq=1, move=OPENING[0])


async def test_a_silent_first_host_is_passed_over(storage, postgres, postgres_url):
    with socket.create_server(("127.0.0.1", 0)) as silent:
        port, database = silent.getsockname()[1], postgres_url.rpartition("/")[2]
        for hosts in (
            f"127.0.0.1:{port},127.0.0.1:{postgres.port}/{database}?",
            f"/{database}?host=127.0.0.1,127.0.0.1&port={port},{postgres.port}&",
        ):
            assert await refusal(storage, f"postgresql://napoleon@{hosts}connect_timeout=1") is None


@pytest.mark.skipif(not find_programs(), reason="PostgreSQL is not installed")
async def test_a_providers_url_works_or_its_refusal_names_the_cause(storage, tmp_path, monkeypatch):
    authority, stranger = trustme.CA(), tmp_path / "stranger.pem"
    authority.cert_pem.write_to_path(tmp_path / "system.pem")
    trustme.CA().cert_pem.write_to_path(stranger)
    monkeypatch.setenv("SSL_CERT_FILE", str(tmp_path / "system.pem"))
    monkeypatch.setenv("HOME", str(tmp_path))
    server = PostgresServer(fsync="off", ssl="on", ssl_cert_file="../tls.pem", ssl_key_file="../tls.pem")
    certificate = server.folder / "tls.pem"
    authority.issue_cert("127.0.0.1").private_key_and_cert_chain_pem.write_to_path(certificate)
    certificate.chmod(0o600)
    os.chown(certificate, server.folder.stat().st_uid, -1)
    with server:
        for query in (
            "connect_timeout=10&keepalives=1&keepalives_idle=30&application_name=napoleon",
            "sslmode=require&channel_binding=prefer&gssencmode=disable",
            "sslrootcert=system",
            f"sslmode=verify-full&sslrootcert={tmp_path}/system.pem",
        ):
            assert await refusal(storage, f"{server.url}?{query}") is None
        for query, cause in {
            "connect_timeout=soon": "connect_timeout is a whole number",
            "sslmode=require&channel_binding=require": "channel_binding cannot be required",
            "sslmode=verify-full": "root certificate file",
            "sslmode=verify-full&sslrootcert=/no/file": "cannot read its sslrootcert, /no/file",
            f"sslmode=verify-full&sslrootcert={stranger}": "certificate verify failed",
            "sslmode=maybe": "`sslmode` parameter must be one of",
            "colour=red": "colour",
        }.items():
            assert cause in await refusal(storage, f"{server.url}?{query}")
        by_name = server.url.replace("127.0.0.1", "localhost")
        assert "mismatch" in await refusal(storage, f"{by_name}?sslmode=require&sslrootcert=system")


def test_a_home_folder_that_cannot_be_entered_does_not_matter(storage, postgres_url, tmp_path):
    """As under the systemd unit's ProtectHome."""
    (home := tmp_path / "home").mkdir(mode=0)
    as_a_user = ["setpriv", "--bounding-set=-dac_override,-dac_read_search"] if os.getuid() == 0 else []
    command = [*NAPOLEON, "admin", "archive", "--redis-url", storage.url, "--archive-url", postgres_url]
    environment = clean_environment(HOME=str(home))
    done = subprocess.run([*as_a_user, *command], env=environment, capture_output=True, text=True)
    home.rmdir()
    assert done.returncode == 0, done.stderr


async def test_the_documented_copy_of_a_file_in_use_holds_its_games(
    start_node, sqlite_url, tmp_path, monkeypatch
):
    node = await start_node(archive_url=sqlite_url)
    game = (await (await node.player()).new())["id"]
    await archive(node.service, 0)

    monkeypatch.chdir(tmp_path)
    file, statement = re.search(r'sqlite3 (\S+) "(.+?)"', DOCS.read_text()).groups()
    with closing(sqlite3.connect(file)) as connection:
        connection.execute(statement)
    await (await start_node(archive_url=f"sqlite:///{tmp_path}/copy.sqlite")).get(f"/v1/games/{game}")


async def test_sqlite_asks_macos_to_empty_the_drives_cache(tmp_path):
    driver = Sqlite(tmp_path / "archive.sqlite")
    await driver.create([])
    settings = [await driver.fetch(f"PRAGMA {name}") for name in ("synchronous", "fullfsync")]
    await driver.close()
    assert settings == [[(2,)], [(1,)]]
