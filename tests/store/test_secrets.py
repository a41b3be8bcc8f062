"""Passwords and TLS in the URL work, and no password reaches a log or a message."""

import logging
import traceback
from urllib.parse import quote

import pytest
import trustme

from napoleon.runtime.errors import StartupError
from napoleon.store.embedded.binaries import find_server, packaged_server
from napoleon.store.redis.endpoint import Endpoint
from tests.support.games import OPENING
from tests.support.redis_servers import RedisCluster, RedisServer, free_port
from tests.support.waiting import eventually

MARK = "hunter2"
PASSWORD = f"{MARK}/p@ss:#?%ü {MARK}"
AUTHORITY = trustme.CA()


@pytest.fixture(autouse=True)
def no_password_in_any_log(caplog):
    caplog.set_level(logging.DEBUG)
    yield
    for record in caplog.get_records("call"):
        assert MARK not in repr(vars(record))


@pytest.fixture
def certificates(tmp_path, request):
    if find_server() == packaged_server():
        pytest.skip("the bundled Valkey is built without TLS; install redis-server")
    AUTHORITY.cert_pem.write_to_path(tmp_path / "ca.pem")
    name = getattr(request, "param", "127.0.0.1")
    AUTHORITY.issue_cert(name).private_key_and_cert_chain_pem.write_to_path(tmp_path / "own.pem")
    return tmp_path / "ca.pem", tmp_path / "own.pem"


def tls_options(certificates):
    ca, own = certificates
    return {"tls_cert_file": own, "tls_key_file": own, "tls_ca_cert_file": ca}


async def refusal(open_store, url):
    with pytest.raises(StartupError) as caught:
        await open_store(url)
    assert MARK not in "".join(traceback.format_exception(caught.value))
    return str(caught.value)


async def play_and_watch(start_node, url):
    one, other = await start_node(url), await start_node(url)
    player, spectator = await one.player(), await other.connect()
    games = [(await player.new())["id"] for _ in range(6)]
    for game in games:
        await spectator.ok("watch", game=game)
        await player.play(game, *OPENING)
    await eventually(lambda: spectator.seq == player.seq)
    await eventually(lambda: len(other.service.store.subscriptions.confirmed) == len(games))
    return one


async def test_a_user_a_password_and_mutual_tls_work(start_node, tmp_path, certificates, caplog):
    ca, own = certificates
    with RedisServer(
        tmp_path, requirepass="other", tls_port=(port := free_port()), **tls_options(certificates)
    ) as server:
        server.client.execute_command(
            "ACL", "SETUSER", "club", "on", f">{PASSWORD}", "~nap:*", "&nap:*", "+@all"
        )
        query = f"ssl_ca_certs={ca}&ssl_certfile={own}"
        node = await play_and_watch(
            start_node, f" rediss://club:{quote(PASSWORD, safe='')}@127.0.0.1:{port}/2?{query}\n"
        )
        assert server.client.info("keyspace").keys() == {"db2"}

        server.client.execute_command("ACL", "DELUSER", "club")
        await eventually(lambda: "out of reach" in caplog.text)
        assert MARK not in str(await node.get("/readyz", status=503))


async def test_every_shard_of_a_cluster_is_reached_with_the_password_over_tls(
    start_node, tmp_path, certificates
):
    options = {"requirepass": PASSWORD, "tls_auth_clients": "no", **tls_options(certificates)}
    with RedisCluster(tmp_path, tls=True, **options) as cluster:
        port = cluster.shards[0].options["tls_port"]
        await play_and_watch(
            start_node,
            f"rediss://:{quote(PASSWORD, safe='')}@127.0.0.1:{port}?ssl_ca_certs={certificates[0]}",
        )


@pytest.mark.parametrize("certificates", ["localhost"], indirect=True)
async def test_a_cluster_whose_certificate_names_only_hosts_works_and_is_still_checked(
    start_node, open_store, tmp_path, certificates
):
    with RedisCluster(tmp_path, tls=True, tls_auth_clients="no", **tls_options(certificates)) as cluster:
        url = f"rediss://localhost:{cluster.shards[0].options['tls_port']}?ssl_ca_certs={certificates[0]}"
        await play_and_watch(start_node, url)

        odd = cluster.shards[1]
        AUTHORITY.issue_cert("shard.test").private_key_and_cert_chain_pem.write_to_path(tmp_path / "odd.pem")
        odd.client.config_set(
            "tls-cert-file", str(tmp_path / "odd.pem"), "tls-key-file", str(tmp_path / "odd.pem")
        )
        assert "certificate verify failed" in await refusal(open_store, url)
        odd.client.config_set("cluster-announce-hostname", "shard.test")
        await eventually(lambda: all(b"shard.test" in shard.cluster("NODES") for shard in cluster.shards))
        await open_store(url)


async def test_a_wrong_password_or_certificate_is_explained(open_store, tmp_path, certificates):
    options = {"requirepass": MARK, "tls_port": free_port(), "tls_auth_clients": "no"}
    with RedisServer(tmp_path, **options, **tls_options(certificates)) as server:
        plain, secure = f"127.0.0.1:{server.port}", f"127.0.0.1:{options['tls_port']}"
        for url, reason in {
            f"redis://{plain}": "Authentication required",
            f"redis://:{MARK}x@{plain}": "invalid username-password",
            f"redis://{MARK}@{plain}": "invalid username-password",
            f"redis://{plain}?password={MARK}x": "invalid username-password",
            f"rediss://:{MARK}@{secure}": "certificate verify failed",
            f"rediss://:{MARK}@{secure}?ssl_ca_certs={tmp_path}/missing": "No such file",
            f"redis://:{MARK}@{secure}": secure,
        }.items():
            assert reason in await refusal(open_store, url)


async def test_a_server_that_echoes_the_password_is_not_quoted(open_store, tmp_path):
    (tmp_path / "no-auth.conf").write_text('rename-command AUTH ""\n')
    with RedisServer(tmp_path, include=tmp_path / "no-auth.conf") as server:
        # Redis cuts its echo short, so a long password is not found whole in it.
        assert "unknown command" in await refusal(open_store, f"redis://:{MARK * 30}@127.0.0.1:{server.port}")


@pytest.mark.parametrize(
    "url",
    [
        f"{MARK}@127.0.0.1",
        f"http://:{MARK}@127.0.0.1",
        f"redis://:{MARK}#x@127.0.0.1",
        f"redis://:x@{MARK}/x@127.0.0.1",
        f"redis://:x@{MARK}?x=@127.0.0.1",
        f"redis://:{MARK}@127.0.0.1:1,",
        "redis://:1234#x@127.0.0.1",
        f"unix://:x/{MARK}@/redis.sock",
        f"redis://:{MARK}@127.0.0.1:port",
        f"redis://:{MARK}@127.0.0.1?unknown=1",
    ],
)
def test_a_malformed_url_is_refused_without_being_quoted(url):
    with pytest.raises(StartupError, match="percent-encoded") as caught:
        Endpoint(url)
    assert MARK not in "".join(traceback.format_exception(caught.value))
