"""Writing and reading the log directly, beneath every aggregate."""

import asyncio

from msgspec.msgpack import encode


def append(store, stream, after, at, events, *, key="", noted=True):
    """A future for whether the events were stored."""
    stored = asyncio.get_running_loop().create_future()
    store.log.open(stream).append(after, at, [encode(event) for event in events], key, noted, stored)
    return stored


def read(store, stream):
    return store.log.open(stream).read(1, 100)


def lose_own_notes(service):
    """As if the node died just after each append, before it could project anything."""
    service.registry.environment.on_note = lambda *_: None
