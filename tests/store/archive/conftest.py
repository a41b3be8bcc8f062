import pytest

from tests.support.waiting import blocking


@pytest.fixture
def sqlite_url(tmp_path):
    return f"sqlite:///{tmp_path}/archive.sqlite"


@pytest.fixture(params=["sqlite", "postgres"])
def archive_url(request):
    """An empty archive of each kind."""
    return request.getfixturevalue(f"{request.param}_url")


@pytest.fixture
def postgres_url(postgres):
    return blocking(postgres.new_database())
