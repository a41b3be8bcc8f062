import pytest

from tests.support.compatibility.fixture import CLUB, restore_file
from tests.support.redis_servers import RedisServer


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
