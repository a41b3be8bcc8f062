"""Everything that the rest of the service asks of Redis and the archive."""

from napoleon.runtime.tasks import Tasks

from .archive.archive import Archive
from .log.inventory import Inventory
from .log.outbox import RedisOutbox
from .log.streams import RedisLog
from .log.subscriptions import Subscriptions
from .redis.database import Database
from .redis.transient import Transient
from .views.catalog import Catalog


class Store:
    def __init__(self, database: Database, tasks: Tasks, archive_url: str | None = None) -> None:
        self.database = database
        self.subscriptions = Subscriptions(database, tasks)
        self.archive = Archive(database, archive_url)
        self.log = RedisLog(database, self.subscriptions, self.archive, tasks)
        self.inventory = Inventory(database, self.archive)
        self.outbox = RedisOutbox(database)
        self.catalog = Catalog(database)
        self.transient = Transient(database)
