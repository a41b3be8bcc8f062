"""Whose word on a visitor's address counts."""

import pytest


async def seen_as(node, forwarded):
    before = set(node.node.sessions)
    await (await node.connect(headers={"X-Forwarded-For": forwarded})).ok("ping")
    (session,) = set(node.node.sessions) - before
    return session.address


async def test_a_proxy_on_this_machine_is_believed_but_not_what_its_visitor_made_up(node, caplog):
    for forwarded, address in {
        "192.0.2.1": "192.0.2.1",
        "203.0.113.7, 192.0.2.2": "192.0.2.2",
        "203.0.113.7, 192.0.2.3, 127.0.0.5": "192.0.2.3",
        "203.0.113.7, 192.0.2.4:4711": "192.0.2.4",
        "203.0.113.7, [2001:db8::1]:4711": "2001:db8::/64",
        "203.0.113.7, unknown": "127.0.0.1",
        "::ffff:192.0.2.5": "192.0.2.5",
    }.items():
        assert await seen_as(node, forwarded) == address
    assert "--trusted-proxy" not in caplog.text


@pytest.mark.parametrize("trusted", ["none", "192.0.2.0/24"])
async def test_another_peer_is_not_believed_and_the_log_says_so_once(start_node, caplog, trusted):
    node = await start_node(trusted_proxies=(trusted,))
    await node.get("/v1/info")
    assert "--trusted-proxy" not in caplog.text
    assert [await seen_as(node, f"203.0.113.{last}") for last in (1, 2)] == ["127.0.0.1"] * 2
    assert [record.peer for record in caplog.records if "--trusted-proxy" in record.message] == ["127.0.0.1"]
