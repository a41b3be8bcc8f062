"""What `napoleon serve` prints once it is ready: where to play, and where the games are kept."""

import socket
from ipaddress import ip_address
from typing import TextIO
from urllib.parse import quote

import psutil

from napoleon.runtime.qr import qr_code
from napoleon.server.settings import Settings
from napoleon.store.embedded.server import data_folder
from napoleon.store.redis.capacity import default_max_memory
from napoleon.store.redis.endpoint import Endpoint

from .listen import url_of

_FAMILIES = {"0.0.0.0": socket.AF_INET, "::": socket.AF_INET6}
# Interfaces of containers, virtual machines and VPNs, which a phone is least likely to reach.
_VIRTUAL = ("docker", "br-", "veth", "virbr", "vmnet", "vboxnet", "bridge", "tun", "utun", "wg", "tailscale")


def greeting(settings: Settings, addresses: list[tuple[str, int]], output: TextIO) -> str:
    # Scripts read the address from the first line.
    lines = [f"Napoleon is serving at {url_of(*addresses[0])}", f"Time zone: {settings.timezone}"]
    if settings.redis_url:
        lines.append(f"Data: Redis at {Endpoint(settings.redis_url).label()}")
    else:
        megabytes = (settings.max_memory or default_max_memory()) >> 20
        lines += [f"Data folder: {data_folder(settings.data_dir)}", f"Memory ceiling: {megabytes} MB"]
    if settings.backup_dir:
        lines.append(f"Nightly backups: {settings.backup_dir}")
    lines.append("To use the host's page, /host, take a name and run: napoleon admin moderator NAME")

    # Output that is not a terminal is a log, and a log holds no secret.
    query = f"/?invite={quote(settings.invite, safe='')}" if settings.invite and output.isatty() else ""
    if settings.public_url:
        label, urls = "Public address", [settings.public_url]
    else:
        label = "On your network"
        urls = [url_of(reached, port) for host, port in addresses for reached in _reachable(host)]
    lines += [f"{label}: {url}{query}" for url in urls]
    if query and not urls:
        lines.append(f"With the invite code: {url_of(*addresses[0])}{query}")
    elif settings.invite and not query:
        lines.append("To invite someone, add /?invite= and the code to the address")
    elif settings.invite_only and not query:
        lines.append("To invite someone, run: napoleon admin invite")
    if urls:
        lines += qr_code(urls[0] + query, output)
    return "\n".join(lines)


def _reachable(host: str) -> list[str]:
    """The addresses at which other machines reach a listener, the likeliest first."""
    hosts = [host]
    if host in _FAMILIES:
        up = {name for name, state in psutil.net_if_stats().items() if state.isup}
        interfaces = sorted(psutil.net_if_addrs().items(), key=lambda item: item[0].startswith(_VIRTUAL))
        hosts = [
            entry.address
            for name, entries in interfaces
            for entry in entries
            if name in up and entry.family == _FAMILIES[host]
        ]
    return [host for host in hosts if not (ip_address(host).is_loopback or ip_address(host).is_link_local)]
