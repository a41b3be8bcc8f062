"""Everything that the rest of the service asks of Redis and the archive."""

from napoleon.runtime.tasks import Tasks

from .archive.archive import Archive
from .catalog import Catalog
from .database import Database
from .inventory import Inventory
from .outbox import RedisOutbox
from .streams import RedisLog
from .subscriptions import Subscriptions
from .transient import Transient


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
