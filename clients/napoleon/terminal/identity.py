"""Who the user is on each server: one token a file, readable by the user alone."""

import os
import sys
import tempfile
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager, suppress
from itertools import count
from pathlib import Path
from typing import Literal
from urllib.parse import quote, urlsplit

from platformdirs import user_config_path

from napoleon.client import Client, Forbidden, Unauthorized, connect, server_url

Role = Literal["player", "visitor", "onlooker"]
"""A player needs an identity. A visitor gets one if the server allows. An onlooker only uses a saved one."""

PATIENCE = 30


def token_path(server: str) -> Path:
    url = urlsplit(server)
    if url.hostname == "localhost":
        server = server.replace("localhost", "127.0.0.1", 1)
    return user_config_path("napoleon", appauthor=False) / "tokens" / quote(server, safe="")


def load_token(server: str) -> str | None:
    path = token_path(server)
    try:
        token = path.read_text("utf-8-sig", errors="replace").strip()
    except (FileNotFoundError, NotADirectoryError):
        return None
    with suppress(OSError):
        path.chmod(0o600)
    return token or None


def save_token(server: str, token: str) -> None:
    """Saves in one step. A replaced token stays beside the new one as `.old`, and earlier ones numbered."""
    path = token_path(server)
    path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    if (old := load_token(server)) and old != token:
        if (kept := path.with_name(path.name + ".old")).exists():
            numbered = (kept.with_name(f"{kept.name}.{number}") for number in count(1))
            kept.rename(next(free for free in numbered if not free.exists()))
        _write_privately(kept, old)
    _write_privately(path, token)


def _write_privately(path: Path, token: str) -> None:
    descriptor, draft = tempfile.mkstemp(dir=path.parent)
    with open(descriptor, "w", encoding="utf-8") as file:
        file.write(token + "\n")
        file.flush()
        os.fsync(descriptor)
    os.replace(draft, path)


@asynccontextmanager
async def sign_in(
    address: str | None, role: Role = "player", invite: str | None = None, token: str | None = None
) -> AsyncIterator[Client]:
    """Connects as the saved player. A `token` replaces the saved one; an empty one makes a new player."""
    server = server_url(address)
    saved = load_token(server)
    chosen = saved if token is None else token
    anonymous = role == "onlooker" and not chosen
    async with AsyncExitStack() as stack:
        try:
            client = await stack.enter_async_context(
                connect(server, token=chosen, invite=invite, anonymous=anonymous, patience=PATIENCE)
            )
        except (Unauthorized, Forbidden) as error:
            if role == "player":
                raise _with_advice(
                    error, used_saved=bool(saved) and token is None, used_token=bool(chosen)
                ) from None
            client = await stack.enter_async_context(connect(server, anonymous=True, patience=PATIENCE))
        if client.token and client.token != saved:
            try:
                save_token(server, client.token)
            except OSError as error:
                print(f"napoleon: this player will be forgotten on exit: {error}", file=sys.stderr)
        yield client


def _with_advice(error: Unauthorized | Forbidden, *, used_saved: bool, used_token: bool) -> Exception:
    if isinstance(error, Forbidden) or (used_token and not used_saved):
        return error
    if used_saved:
        return Unauthorized(
            "this server does not know your saved token; "
            "give another with `napoleon whoami --token TOKEN`, or start afresh with `napoleon whoami --new`"
        )
    return Unauthorized(f"{error.message} (give the code with --invite CODE)")
