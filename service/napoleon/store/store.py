"""Everything that the rest of the service asks of Redis."""

from napoleon.runtime.tasks import Tasks

from .database import Database
from .outbox import RedisOutbox
from .streams import RedisLog
from .subscriptions import Subscriptions
from .transient import Transient


class Store:
    def __init__(self, database: Database, tasks: Tasks) -> None:
        self.database = database
        self.subscriptions = Subscriptions(database, tasks)
        self.log = RedisLog(database, self.subscriptions)
        self.outbox = RedisOutbox(database)
        self.transient = Transient(database)
