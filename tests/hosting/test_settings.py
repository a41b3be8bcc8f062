import pytest

from napoleon.runtime.errors import StartupError
from napoleon.server.settings import Settings


@pytest.mark.parametrize(
    ("typed", "origin", "path"),
    [
        ("https://example.org", "https://example.org", ""),
        (" HTTPS://Example.org:443/games/Solitaire/ ", "https://example.org", "/games/Solitaire"),
        ("http://[::1]:81/", "http://[::1]:81", ""),
        ("http://bücher.example/a", "http://xn--bcher-kva.example", "/a"),
    ],
)
def test_the_public_url_is_spelled_as_a_browser_spells_it(typed, origin, path):
    settings = Settings(public_url=typed)
    assert (settings.public_url, settings.public_origin, settings.base_path) == (origin + path, origin, path)


@pytest.mark.parametrize(
    "typed",
    [
        "example.org",
        "/games",
        "ftp://a",
        "http://a:x",
        "http://u:p@a",
        "http://a/?q",
        'http://a/"',
        "http://a/..",
    ],
)
def test_a_public_url_that_cannot_work_is_refused(typed):
    with pytest.raises(StartupError, match="--public-url must look like"):
        Settings(public_url=typed)
