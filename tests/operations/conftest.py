import sys

import pytest

from tests.compatibility.fixture import CLUB, restore_file
from tests.support.redis_servers import RedisServer


@pytest.fixture(autouse=True)
def quick_processes(monkeypatch, tmp_path_factory):
    """Where bytecode is turned off, each of the many processes here would compile every library anew."""
    if sys.dont_write_bytecode:
        monkeypatch.delenv("PYTHONDONTWRITEBYTECODE", raising=False)
        monkeypatch.setenv("PYTHONPYCACHEPREFIX", str(tmp_path_factory.getbasetemp() / "bytecode"))


@pytest.fixture
async def club(clock, start_node):
    """A node that serves the committed backup."""
    clock.set(CLUB["now"])
    node = await start_node()
    await restore_file(node)
    return node


@pytest.fixture
def spare_redis(tmp_path):
    with RedisServer(tmp_path / "spare") as server:
        yield server
