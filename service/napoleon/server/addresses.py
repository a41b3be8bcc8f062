"""Tells which address a request comes from, also behind proxies."""

import logging
import re
from collections.abc import Sequence
from ipaddress import IPv4Address, IPv4Network, IPv6Address, IPv6Network, ip_address, ip_network

from aiohttp import web

log = logging.getLogger(__name__)

# Some proxies add the port: `192.0.2.1:4711` or `[2001:db8::1]:4711`.
_WITH_PORT = re.compile(r"([0-9.]+):[0-9]+|\[(.+)\](?::[0-9]+)?")


def _parse(text: str) -> IPv4Address | IPv6Address | None:
    match = _WITH_PORT.fullmatch(text)
    try:
        address = ip_address(match[1] or match[2] if match else text)
    except ValueError:
        return None
    return (address.ipv4_mapped if isinstance(address, IPv6Address) else None) or address


class Addresses:
    def __init__(self, proxies: Sequence[IPv4Network | IPv6Network]) -> None:
        self._proxies = proxies
        self._warned = False

    def of(self, request: web.Request) -> str:
        """The nearest hop that is not a trusted proxy; whatever lies beyond it could be made up."""
        address = _parse(request.remote or "")
        forwarded = request.headers.getall("X-Forwarded-For", ())
        if forwarded and not self._warned and not self._is_proxy(address):
            self._warned = True
            log.warning(
                "X-Forwarded-For from this peer is ignored. If it is your proxy, name it with "
                "--trusted-proxy, or all its visitors share the limits of one address",
                extra={"peer": str(address)},
            )
        for text in reversed(",".join(forwarded).split(",")):
            if not self._is_proxy(address) or not (hop := _parse(text.strip())):
                break
            address = hop
        if isinstance(address, IPv6Address):
            return str(ip_network((int(address), 64), strict=False)) if int(address) >> 64 else str(address)
        return str(address)

    def _is_proxy(self, address: IPv4Address | IPv6Address | None) -> bool:
        return address is not None and any(address in network for network in self._proxies)
