from napoleon.store.embedded.server import EmbeddedRedis
from napoleon.store.redis.preflight import open_database


async def test_the_embedded_redis_starts_under_a_locale_that_is_not_installed(tmp_path, monkeypatch):
    for name in ("LANG", "LC_ALL"):
        monkeypatch.setenv(name, "xx_XX.UTF-8")
    embedded = EmbeddedRedis(tmp_path / "données")
    await embedded.start()
    try:
        database = await open_database(embedded.url)
        assert await database.ask(None, "PING") == b"PONG"
        await database.close()
    finally:
        await embedded.stop()
