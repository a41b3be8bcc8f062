"""Checks that a Redis can keep games safely: at the start, and for `/readyz`."""

import logging
from contextlib import suppress

from redis.exceptions import NoPermissionError, ResponseError

from napoleon.eventlog.format import STORE_FORMAT
from napoleon.runtime.errors import StartupError
from napoleon.runtime.tasks import gather

from .database import Database
from .endpoint import Address
from .errors import Unavailable
from .keys import FORMAT_KEY, PARTITIONS, outbox_key
from .migration import migrate
from .scripts import Script

log = logging.getLogger(__name__)
_WRITABLE = Script(__file__, "writable")


async def open_database(url: str, replicas: int | None = None) -> Database:
    """Connects, or raises a `StartupError` that says what is wrong."""
    database = Database(url, replicas)
    try:
        try:
            await database.connect()
            for address in database.primaries:
                await _check_server(database, address)
            await _check_format(database)
            await _check_channels(database)
        except (Unavailable, ResponseError) as error:
            cause = error.cause if isinstance(error, Unavailable) else database.endpoint.explain(error)
            raise StartupError(f"cannot use Redis at {database.endpoint.label()}: {cause}") from None
    except BaseException:
        await database.close()
        raise
    return database


async def check_writable(database: Database) -> None:
    """Raises `Unavailable` unless every shard that holds games would store a move now."""
    keys = {database.address_of(key): key for key in map(outbox_key, range(PARTITIONS))}
    await gather(database.run(_WRITABLE, [key]) for key in keys.values())


async def _check_server(database: Database, address: Address) -> None:
    label = database.endpoint.label(address)
    info = await database.info(address, "default")
    version = info.get("redis_version", "0")
    if int(version.partition(".")[0]) < 7:
        raise StartupError(f"Redis at {label} is version {version}; version 7 or later is needed")
    # The volatile-* policies evict only keys that expire, and no game does.
    policy = info.get("maxmemory_policy", "")
    if policy.startswith("allkeys"):
        raise StartupError(
            f"Redis at {label} has maxmemory-policy {policy}, which could drop games; set it to noeviction"
        )
    if info.get("aof_enabled") != "1":
        snapshots = await _setting(database, address, "save")
        loss = "keeps nothing on disk" if snapshots == "" else "has no append-only file"
        log.warning(f"Redis {loss}, so a restart can lose games; set appendonly yes", extra={"redis": label})
    elif await _setting(database, address, "appendfsync") not in ("always", None):
        log.warning("a power cut can lose the latest moves; set appendfsync always", extra={"redis": label})


async def _check_channels(database: Database) -> None:
    """Redis 7 gives a new user no channels, and the append script does not fail for that."""
    try:
        await database.ask(database.address_of(FORMAT_KEY), "SPUBLISH", FORMAT_KEY, "")
    except NoPermissionError:
        log.warning(
            "the Redis user may not publish, so spectators on other nodes will be seconds late; "
            "add `&nap:* +@pubsub` to its ACL"
        )
    except (ResponseError, Unavailable):
        pass  # A full or read-only Redis says nothing about the user.


async def _setting(database: Database, address: Address, name: str) -> str | None:
    try:
        reply = await database.ask(address, "CONFIG", "GET", name)
    except ResponseError:
        return None  # Hosted services often turn CONFIG off.
    return str(reply[1].decode()) if reply else None


async def _check_format(database: Database) -> None:
    stored = await database.call("GET", FORMAT_KEY) or b"0"
    if not stored.isdigit() or int(stored) > STORE_FORMAT:
        raise StartupError(
            f"the data is in format {stored.decode(errors='replace')[:20]}, and this release reads up to "
            f"{STORE_FORMAT}; upgrade Napoleon"
        )
    # A Redis that cannot write can still be read and backed up. The first rebuild migrates it.
    with suppress(Unavailable):
        await migrate(database)
