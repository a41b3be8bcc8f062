"""The kernel alone: a node with one toy aggregate, on a log in memory."""

from msgspec import Struct

from napoleon.eventlog.aggregate import Aggregate
from napoleon.eventlog.delivery import Delivery
from napoleon.eventlog.policy import Policy
from napoleon.eventlog.projection import Projection
from napoleon.eventlog.registry import Registry
from napoleon.eventlog.replica import Environment
from napoleon.runtime.errors import Refusal
from napoleon.runtime.steps import WatchedClock


class Changed(Struct, array_like=True, tag="changed"):
    amount: int


def decide(stock, amount, now):
    if (stock or 0) + amount < 0:
        raise Refusal("limit", "out of stock")
    return [Changed(amount)] if amount else []


STOCK = Aggregate(
    kind="stock",
    events=Changed,
    decide=decide,
    evolve=lambda id_, stock, event, at: (stock or 0) + event.amount,
    is_id=str.isalnum,
)
"""A number that may not fall below zero. A command is the amount to add."""


class Kernel:
    def __init__(self, log, tasks, aggregate=STOCK):
        self.registry = Registry(Environment(log, tasks, WatchedClock()))
        self.delivery = Delivery(self.registry, log)
        self.stocks = self.registry.add(aggregate)

    def projection(self, name, before=None, **options):
        """Its view is the list of the states that it has been given. Each first awaits `before`."""

        async def project(view, stock):
            if before:
                await before()
            view.append(stock)

        projection = Projection(name=name, version=1, source=STOCK, project=project, **options)
        projection.views = []
        return self.delivery.add(projection)

    def policy(self, name, act, **options):
        return self.delivery.add(Policy(name=name, source=STOCK, act=act, **options))
