"""Everything that the rest of the service asks of Redis."""

from napoleon.runtime.tasks import Tasks

from .database import Database
from .streams import Streams
from .subscriptions import Subscriptions
from .transient import Transient


class Store:
    def __init__(self, database: Database, tasks: Tasks) -> None:
        self.database = database
        self.streams = Streams(database)
        self.subscriptions = Subscriptions(database, tasks)
        self.transient = Transient(database)
