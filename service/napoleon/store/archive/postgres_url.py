"""Turns a URL as `psql` takes it into what asyncpg takes, which knows fewer options."""

import os
import re
import ssl
from itertools import cycle
from urllib.parse import parse_qsl, urlencode

from napoleon.runtime.errors import StartupError

_PARTS = re.compile(r"(.*?://(?:[^/?@]*@)?)([^/?]*)([^?]*)\??(.*)", re.DOTALL)
# These only tune libpq. asyncpg would send them to the server, which refuses them.
_TUNING = (
    "keepalives",
    "tcp_user_timeout",
    "fallback_application_name",
    "load_balance_hosts",
    "sslcompression",
)
_UNSUPPORTED = ("channel_binding", "gssencmode")
_FILES = ("sslrootcert", "sslcert", "sslkey", "sslcrl")


def read_url(url: str) -> tuple[list[str], int | None]:
    """A URL for each host, and the seconds that each may take to connect, if those are given."""
    parts = _PARTS.fullmatch(url)
    assert parts
    login, hosts, path, query = parts.groups()
    options = {name: value for name, value in parse_qsl(query) if not name.startswith(_TUNING)}
    timeout = options.pop("connect_timeout", os.getenv("PGCONNECT_TIMEOUT", "0"))
    if not timeout.isdecimal():
        raise StartupError("--archive-url: connect_timeout is a whole number of seconds")
    _adapt_security(options)
    if hosts or "," not in options.get("host", ""):
        places = [(host, options) for host in hosts.split(",")]
    else:
        pairs = zip(options["host"].split(","), cycle(options.get("port", "").split(",")))
        places = [("", options | {"host": host, "port": port}) for host, port in pairs]
    return [f"{login}{host}{path}?{urlencode(own)}" for host, own in places], int(timeout) or None


def _adapt_security(options: dict[str, str]) -> None:
    for name in _UNSUPPORTED:
        if options.pop(name, "prefer") not in ("prefer", "disable"):
            raise StartupError(
                f"--archive-url: {name} cannot be required. To be sure of the server, "
                "put sslmode=verify-full&sslrootcert=system in its place"
            )
    if options.get("sslrootcert", os.getenv("PGSSLROOTCERT")) == "system":
        if not (authorities := ssl.get_default_verify_paths().cafile):
            raise StartupError("--archive-url: this system has no file of authorities; give sslrootcert=FILE")
        # Anyone can have a certificate from one of those, so it must name the host.
        options |= {"sslrootcert": authorities, "sslmode": "verify-full"}
    for name in _FILES:
        if name in options and not os.access(options[name], os.R_OK):
            raise StartupError(f"--archive-url: cannot read its {name}, {options[name]}")
