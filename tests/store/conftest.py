import pytest

from napoleon.runtime.tasks import Tasks
from napoleon.store.redis.preflight import open_database
from napoleon.store.store import Store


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


@pytest.fixture
async def store(open_store, storage):
    return await open_store(storage.url)
