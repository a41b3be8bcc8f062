"""What the full-screen client needs under test."""

import multiprocessing.resource_tracker

import pytest
from loky.backend import resource_tracker

from napoleon.client import connect
from napoleon.terminal import inputs


@pytest.fixture(autouse=True, scope="module")
def solver_can_start():
    """The node shares this process, and its solver's trackers cannot start while Textual holds stderr."""
    resource_tracker.ensure_running()
    multiprocessing.resource_tracker.ensure_running()


@pytest.fixture(autouse=True)
def unhurried(monkeypatch):
    """A loaded machine must not make a burst of keys overdue."""
    monkeypatch.setattr(inputs, "TYPE_AHEAD_SECONDS", 600)


@pytest.fixture
async def client(node, monkeypatch):
    monkeypatch.delenv("NO_COLOR", raising=False)
    async with connect(node.url) as client:
        yield client
