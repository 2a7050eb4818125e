"""One host, as a crawl may ask it: its robots.txt, its redirects and its sitemaps."""

from __future__ import annotations

from collections import deque
from collections.abc import Iterator, Mapping
from http import HTTPStatus

from protego import Protego

from models.errors import VisaoError
from retrieval.addresses import Scope, address
from retrieval.fetching import AGENT, Fetcher, Reply
from retrieval.formats import is_readable
from retrieval.sources import Known
from retrieval.webpages import Sitemap, conditions_of, read_sitemap

_MAX_REDIRECTS = 5
_MAX_SITEMAPS = 500
_MAX_DELAY_SECONDS = 60


class Site:
    def __init__(self, origin: str, known: Mapping[str, Known]) -> None:
        self.host = Scope(origin)
        self._known = known
        self._fetcher = Fetcher()
        self._robots = Protego.parse("")

    def close(self) -> None:
        self._fetcher.close()

    def allows(self, url: str) -> bool:
        return self._robots.can_fetch(url, AGENT)

    def get(self, url: str, *, any_kind: bool = False) -> Reply:
        conditions = conditions_of(self._known[url].stamp) if url in self._known else {}
        return self._fetcher.get(url, conditions, lambda media_type: any_kind or is_readable(media_type, url))

    def follow(self, url: str, scope: Scope) -> tuple[str, Reply]:
        """The last reply is still a redirect if that leads out of `scope`."""
        for _ in range(_MAX_REDIRECTS + 1):
            if not self.allows(url):
                raise VisaoError(f"robots.txt forbids it; allow the user agent {AGENT} there")
            reply = self.get(url, any_kind=True)
            target = address(reply.redirect, url) if reply.redirect else None
            if not target or not scope.holds(target):
                return url, reply
            url = target
        raise VisaoError("it redirects in a circle")

    def read_robots(self) -> None:
        """A missing file allows everything, and one that cannot be had allows nothing."""
        url, reply = self.follow(f"{self.host.origin}/robots.txt", self.host)
        if reply.status >= HTTPStatus.INTERNAL_SERVER_ERROR:
            raise VisaoError(cause_of(url, reply))
        self._robots = Protego.parse((reply.content or b"").decode("utf-8-sig", errors="replace"))
        self._fetcher.delay = self._robots.crawl_delay(AGENT) or 0.0
        if self._fetcher.delay > _MAX_DELAY_SECONDS:
            raise VisaoError(f"it asks for over {_MAX_DELAY_SECONDS} s a page; lower its Crawl-delay")

    def mapped(self, first: Sitemap, missed: list[str]) -> Iterator[str]:
        """The pages of a sitemap and of those that it lists. One that fails is named in `missed`."""
        seen: set[str] = set()
        sitemap: Sitemap | None = first
        waiting: deque[str] = deque()
        while sitemap or waiting:
            if sitemap and sitemap.lists_sitemaps:
                waiting += (each for each in sitemap.addresses if self.host.holds(each) and each not in seen)
                seen.update(waiting)
            elif sitemap:
                yield from sitemap.addresses
            if len(seen) > _MAX_SITEMAPS:
                missed.append(f"There are over {_MAX_SITEMAPS} sitemaps; index those that you need.")
                return
            sitemap = self._sitemap(waiting.popleft(), missed) if waiting else None

    def _sitemap(self, url: str, missed: list[str]) -> Sitemap | None:
        try:
            place, reply = self.follow(url, self.host)
            if sitemap := read_sitemap(place, reply.content or b""):
                return sitemap
            cause = cause_of(place, reply) if reply.content is None else "it is no sitemap"
        except VisaoError as error:
            cause = str(error)
        missed.append(f"{url}: {cause}.")
        return None


def cause_of(url: str, reply: Reply) -> str:
    if target := reply.redirect and address(reply.redirect, url):
        return f"it redirects to {target}, which is outside it; if that is your site, index that address"
    return f"the server answered {reply.status}; check that it opens with no login"
