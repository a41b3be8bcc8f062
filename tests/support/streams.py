"""Writing and reading the log directly, beneath every aggregate."""

import asyncio

from msgspec.msgpack import encode

from napoleon.store.redis.keys import CATALOG_KEY, FORMAT_KEY, stream_key, view_key


def append(store, stream, after, at, events, *, key="", noted=True):
    """A future for whether the events were stored."""
    stored = asyncio.get_running_loop().create_future()
    store.log.open(stream).append(after, at, [encode(event) for event in events], key, noted, stored)
    return stored


def read(store, stream):
    return store.log.open(stream).read(1, 100)


def lose_own_notes(service):
    """As if the node died just after each append, before it could project anything."""
    service.registry.environment.on_append = lambda *_: None


def stored_view(storage, owner, part):
    """The key of a view, in the one generation that it has."""
    [key] = storage.client_for(start := view_key(owner, part)).keys(f"{start}@*")
    return key.decode()


def as_format_2(storage):
    """Makes a stopped store's views what format 2 had: they are in no catalog, and have no generation."""
    for key in storage.client.keys("*:view:*"):
        storage.client.rename(key, key.partition(b"@")[0])
    storage.client.delete(CATALOG_KEY)
    storage.client.set(FORMAT_KEY, 2)


def snapshot(storage, game):
    """Gives a function that puts the stream back as it is now."""
    key = stream_key(f"game:{game}")
    client = storage.client_for(key)
    dump = client.dump(key)
    return lambda: client.restore(key, 0, dump, replace=True)
