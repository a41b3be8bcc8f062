import pytest

from napoleon.eventlog.memory import MemoryLog
from tests.support.kernel import Kernel


@pytest.fixture
def log():
    return MemoryLog()


@pytest.fixture
def here(log, tasks):
    return Kernel(log, tasks)


@pytest.fixture
def there(log, tasks):
    """Another node on the same log."""
    return Kernel(log, tasks)
