"""Who sent a request. Only a trusted proxy is believed when it speaks for someone else."""

from __future__ import annotations

import logging
from functools import cache
from ipaddress import IPv4Address, IPv6Address, IPv6Network, ip_address

from aiohttp import hdrs, web
from yarl import URL

from bot.web.settings import WEB_SETTINGS, WebSettings

# One subscriber gets a whole /64, and may send from any address in it.
_IPV6_PREFIX = 64

Address = IPv4Address | IPv6Address

logger = logging.getLogger(__name__)


def client_address(request: web.Request) -> str:
    """The name under which a client's requests are counted: an IPv4 address or an IPv6 network."""
    settings = request.config_dict[WEB_SETTINGS]
    client = parse_address(request.remote or "")
    if client is None:
        return "unknown"
    forwarded = request.headers.getall(hdrs.X_FORWARDED_FOR, [])
    if forwarded and client.is_private and not settings.trusted_proxies:
        _warn_of_untrusted_proxy()
    # Each proxy appends the address that it saw, so all to the left of the first stranger may be invented.
    for hop in reversed(",".join(forwarded).split(",")):
        if not is_trusted_proxy(client, settings) or (sender := parse_address(hop.strip())) is None:
            break
        client = sender
    return subscriber(client)


def is_https(request: web.Request) -> bool:
    """For marking a cookie Secure. A client that lies about it locks out only itself, so anyone is believed."""
    return request.headers.get(hdrs.X_FORWARDED_PROTO, request.scheme).lower().startswith("https")


def is_trusted_proxy(address: Address, settings: WebSettings) -> bool:
    return any(address in network for network in settings.trusted_proxies)


def subscriber(address: Address) -> str:
    return str(address if address.version == 4 else IPv6Network((int(address), _IPV6_PREFIX), strict=False))


def parse_address(written: str) -> Address | None:
    """Some proxies add the port: "192.0.2.1:4711", "[2001:db8::1]:4711"."""
    try:
        bare = written.count(":") != 1 and not written.startswith("[")
        address = ip_address(written if bare else URL(f"//{written}").host or "")
    except ValueError:
        return None
    return address.ipv4_mapped or address if isinstance(address, IPv6Address) else address


@cache
def _warn_of_untrusted_proxy() -> None:
    logger.warning(
        "A request seems to come through a proxy. Until VISAO_TRUSTED_PROXIES has the proxy's address, "
        "all customers behind it share one rate limit."
    )
