"""Ids of players, games and races: 80 bits as 16 characters that are safe in keys and links."""

import base64
import hashlib
import json
import re
import secrets

_ID = re.compile(r"[a-z2-7]{16}")


def _spell(bits: bytes) -> str:
    return base64.b32encode(bits[:10]).decode().lower()


def random_id() -> str:
    return _spell(secrets.token_bytes(10))


def derived_id(*parts: str) -> str:
    """The same id for the same parts, so that creating a stream is also the claim on it.

    Stored attempts and race games are found by this: it must never change.
    """
    return _spell(hashlib.sha256(json.dumps(parts).encode()).digest())


def is_id(text: str) -> bool:
    return _ID.fullmatch(text) is not None
