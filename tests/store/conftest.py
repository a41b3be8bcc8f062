import pytest


@pytest.fixture
async def store(open_store, storage):
    return await open_store(storage.url)
