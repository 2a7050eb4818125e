"""What a crawl reads in a reply, apart from the article: links, sitemaps, and how to ask whether it has changed."""

from __future__ import annotations

import json
import re
import zlib
from dataclasses import dataclass
from email.utils import parsedate_tz

from lxml import etree

from models.errors import VisaoError
from retrieval.addresses import Scope, address
from retrieval.fetching import AGENT, Reply, TooLargeError
from retrieval.formats import MAX_FILE_BYTES, READER_VERSION
from retrieval.formats.decoding import decode
from retrieval.formats.web import parse_html

_FOR_ANOTHER_ROBOT = re.compile(rf"\s*(?!{AGENT}|max-|unavailable)[\w-]+:", re.IGNORECASE)


@dataclass(frozen=True, slots=True)
class Signposts:
    links: list[str]  # on the same host
    indexable: bool


@dataclass(frozen=True, slots=True)
class Sitemap:
    addresses: list[str]
    lists_sitemaps: bool


def signposts(url: str, reply: Reply) -> Signposts:
    header = reply.headers.get("X-Robots-Tag", "")
    orders = ["" if _FOR_ANOTHER_ROBOT.match(header) else header]
    links: list[str] = []
    if reply.content and "html" in reply.media_type.lower():
        page = parse_html(decode(reply.content))
        names = ("robots", AGENT.lower())
        orders += (meta.get("content", "") for meta in page.iter("meta") if meta.get("name", "").lower() in names)
        base = next(filter(None, (address(tag.get("href", ""), url) for tag in page.iter("base"))), url)
        targets = dict.fromkeys(tag.get("href") for tag in page.iter("a", "area"))
        host = Scope(Scope.around(url).origin)
        links = [link for target in targets if target and (link := address(target, base)) and host.holds(link)]
    words = set(re.split(r"[\s,:]+", " ".join(orders).lower()))
    return Signposts(
        [] if words & {"nofollow", "none"} else list(dict.fromkeys(links)), not words & {"noindex", "none"}
    )


def read_sitemap(url: str, content: bytes) -> Sitemap | None:
    """None if this is no sitemap."""
    try:
        if content.startswith(b"\x1f\x8b"):
            content = zlib.decompressobj(31).decompress(content, MAX_FILE_BYTES + 1)
        if len(content) > MAX_FILE_BYTES:
            raise TooLargeError
        if not re.search(rb"<(?:\w+:)?(?:urlset|sitemapindex)\b", content[:4096]):
            return None
        root = etree.fromstring(content.lstrip(), etree.XMLParser(resolve_entities=False, no_network=True))
    except (zlib.error, etree.XMLSyntaxError):
        raise VisaoError("it is a broken or cut-off sitemap; repair it") from None
    addresses = (address(place.text or "", url) for place in root.iterfind("*/{*}loc") if place.text)
    return Sitemap(list(filter(None, addresses)), etree.QName(root).localname == "sitemapindex")


def stamp_of(reply: Reply) -> str:
    """The conditions of the next request for this page."""
    tag, modified = reply.headers.get("ETag"), reply.headers.get("Last-Modified")
    # A page may change again within the second in which it was sent, and keep its date.
    is_settled = modified and parsedate_tz(modified) != parsedate_tz(reply.headers.get("Date"))
    conditions = {"If-None-Match": tag} if tag else {"If-Modified-Since": modified} if is_settled else None
    return json.dumps([READER_VERSION, conditions]) if conditions else ""


def conditions_of(stamp: str) -> dict[str, str]:
    version, conditions = json.loads(stamp) if stamp else (None, {})
    return conditions if version == READER_VERSION else {}
