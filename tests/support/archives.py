"""Seeing where streams are."""

from napoleon.store.redis.keys import stream_key


def is_archived(storage, stream):
    key = stream_key(stream)
    return storage.client_for(key).type(key) == b"string"


async def contents(node):
    """Every stream's entries, wherever they are."""
    inventory = node.service.store.inventory
    return {name: await inventory.entries(name) for name in await inventory.names()}
