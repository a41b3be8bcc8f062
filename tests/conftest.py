import logging
import sys

import pytest
from hypothesis import HealthCheck, settings

from napoleon.runtime.tasks import Tasks
from napoleon.store.redis.preflight import open_database
from napoleon.store.store import Store
from tests.support.nodes import LocalNode, MovableClock
from tests.support.postgres import PostgresServer, find_programs
from tests.support.redis_servers import RedisCluster, RedisServer
from tests.support.shell import Shell

settings.register_profile(
    "seeded", derandomize=True, database=None, deadline=None, suppress_health_check=[HealthCheck.too_slow]
)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def single_redis(tmp_path_factory):
    with RedisServer(tmp_path_factory.mktemp("redis")) as server:
        yield server


@pytest.fixture(scope="session")
def redis_cluster(tmp_path_factory):
    with RedisCluster(tmp_path_factory.mktemp("cluster")) as cluster:
        yield cluster


@pytest.fixture(scope="session")
def postgres():
    if not find_programs():
        pytest.skip("PostgreSQL is not installed")
    with PostgresServer(fsync="off") as server:
        yield server


@pytest.fixture
def storage(request):
    """An empty Redis. Tests marked `also_on_cluster` run once more on a cluster of three shards."""
    server = request.getfixturevalue(getattr(request, "param", "single_redis"))
    server.flush()
    return server


def pytest_generate_tests(metafunc):
    if "storage" in metafunc.fixturenames and metafunc.definition.get_closest_marker("also_on_cluster"):
        metafunc.parametrize("storage", ["single_redis", "redis_cluster"], indirect=True)


def pytest_itemcollected(item):
    if {"storage", "single_redis", "redis_cluster"} & set(item.fixturenames):
        item.add_marker("redis")


@pytest.fixture(autouse=True)
def quick_processes(monkeypatch, tmp_path_factory):
    """Where bytecode is turned off, each process that a test starts would compile every library anew."""
    if sys.dont_write_bytecode:
        monkeypatch.delenv("PYTHONDONTWRITEBYTECODE", raising=False)
        monkeypatch.setenv("PYTHONPYCACHEPREFIX", str(tmp_path_factory.getbasetemp() / "bytecode"))


@pytest.fixture
def clock():
    return MovableClock()


@pytest.fixture
async def start_node(storage, clock, caplog):
    """Starts nodes that share one Redis and one clock.

    A traceback in their log fails the test, and so does a frame or a response that departs from the schemas.
    """
    nodes = []

    async def start(redis_url=None, **settings):
        nodes.append(node := LocalNode(redis_url or storage.url, clock, **settings))
        return await node.start()

    yield start
    for node in nodes:
        await node.stop()
    for node in nodes:
        node.check_against_schemas()
    records = caplog.get_records("call") + caplog.get_records("teardown")
    assert not [logging.Formatter().format(r) for r in records if r.exc_info and r.levelno >= logging.ERROR]


@pytest.fixture
async def node(start_node):
    return await start_node()


@pytest.fixture
async def shell(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    yield (shell := Shell(tmp_path))
    for process in shell.started:
        if process.returncode is None:
            process.kill()
            await process.wait()


@pytest.fixture
def online(shell, node):
    shell.env["NAPOLEON_SERVER"] = node.url
    return shell


@pytest.fixture
async def tasks():
    yield (tasks := Tasks())
    await tasks.close()


@pytest.fixture
async def open_store(tasks):
    """Opens a store as a node would, each on connections of its own."""
    databases = []

    async def open_(url):
        databases.append(database := await open_database(url))
        return Store(database, tasks)

    yield open_
    await tasks.close()
    for database in databases:
        await database.close()
