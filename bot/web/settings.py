"""Who may reach the gateway, how many at once, and the colour of its chat."""

from __future__ import annotations

import re
from ipaddress import IPv4Network, IPv6Network, ip_network
from typing import Annotated

from aiohttp import web
from pydantic import BeforeValidator, Field, field_validator
from pydantic_settings import NoDecode
from yarl import URL

from bot.settings import SettingsGroup

ANY = "*"
_ANY_PORT = ":*"
_HOST = re.compile(r"(\*\.)?[\w.-]+|[0-9a-f:]+", re.ASCII)


def _split(listed: object) -> object:
    return re.findall(r"[^\s,;]+", listed) if isinstance(listed, str) else listed


def _site(written: str) -> URL | None:
    """An address as people copy it, such as "HTTPS://Bank.example:443/help", in the form that browsers send."""
    try:
        url = URL(written).origin()
    except ValueError:
        return None
    return url if url.scheme in ("http", "https") and _HOST.fullmatch(url.raw_host or "") else None


def _origin(written: str) -> str:
    if not (site := _site(written.removesuffix(_ANY_PORT))):
        raise ValueError(f"{written} is not an origin; write each with its scheme, as in https://www.example.com")
    return f"{site}{_ANY_PORT}" if written.endswith(_ANY_PORT) else str(site)


class WebSettings(SettingsGroup):
    allowed_origins: Annotated[tuple[str, ...], NoDecode, BeforeValidator(_split)] = ()
    hosts: Annotated[tuple[str, ...], NoDecode, BeforeValidator(_split)] = ()
    trusted_proxies: Annotated[tuple[IPv4Network | IPv6Network, ...], NoDecode] = ()
    # Each open chat holds one, and an idle one costs under 20 kB.
    max_connections: int = Field(default=4000, ge=1)
    color: str = "#0b6b62"

    @field_validator("allowed_origins")
    @classmethod
    def _origins(cls, origins: tuple[str, ...]) -> tuple[str, ...]:
        return tuple(origin if origin == ANY else _origin(origin) for origin in origins)

    @field_validator("hosts")
    @classmethod
    def _hosts(cls, hosts: tuple[str, ...]) -> tuple[str, ...]:
        names = []
        for host in hosts:
            if not (site := _site(host if "://" in host else f"http://{host}")):
                raise ValueError(f"{host} is not a host name; write each as in chat.example.com")
            names.append(str(site.raw_host).rstrip("."))
        return tuple(names)

    @field_validator("color")
    @classmethod
    def _hexadecimal(cls, color: str) -> str:
        if not re.fullmatch(r"#?([0-9a-fA-F]{3}){1,2}", color):
            raise ValueError("write a colour such as 0b6b62")
        return f"#{color.removeprefix('#')}"

    @field_validator("trusted_proxies", mode="before")
    @classmethod
    def _networks(cls, listed: object) -> object:
        try:
            proxies = _split(listed)
            return [ip_network(proxy, strict=False) for proxy in proxies] if isinstance(proxies, list) else proxies
        except ValueError:
            raise ValueError("write addresses or networks, as in 127.0.0.1, 10.0.0.0/8") from None


WEB_SETTINGS = web.AppKey("web_settings", WebSettings)
