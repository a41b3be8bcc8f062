"""The settings that follow from using a data folder."""

from dataclasses import replace

from napoleon.server.settings import Settings
from napoleon.store.archive.table import sqlite_url
from napoleon.store.embedded.server import data_folder


def with_default_archive(settings: Settings) -> Settings:
    """The embedded Redis has an archive beside it."""
    if settings.redis_url:
        return settings
    url = settings.archive_url or sqlite_url(data_folder(settings.data_dir) / "archive.sqlite")
    return replace(settings, archive_url=url, embedded=True)
