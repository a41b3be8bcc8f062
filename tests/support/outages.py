"""Asking a node whose Redis may be away."""

from tests.support.waiting import eventually


async def insist(wire, type, **fields):
    """Sends a request again for as long as it is `unavailable`. It must then succeed."""

    async def answered():
        reply = await wire.ask(type, **fields)
        return reply.get("code") != "unavailable" and reply

    reply = await eventually(answered)
    assert reply["type"] == "ok", reply
    return reply
