"""Finding the pages of a site, from a start page or a sitemap, within its host and path."""

from __future__ import annotations

from collections import Counter, deque
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import closing
from functools import partial
from http import HTTPStatus
from mimetypes import guess_type
from typing import NoReturn

from models.errors import VisaoError
from retrieval.addresses import SITEMAP_SUFFIXES, Scope, address
from retrieval.fetching import Reply, TooLargeError
from retrieval.formats import read_bytes
from retrieval.site import Site, cause_of
from retrieval.sources import Findings, Found, Known
from retrieval.webpages import Sitemap, read_sitemap, signposts, stamp_of

_REQUESTS_AT_ONCE = 4
_MAX_DEPTH = 200  # links from the start; a calendar has no end
_MAX_BYTES = 5_000_000_000
_MAX_FAILURES_IN_A_ROW = 12  # then the site is down
_GONE = (HTTPStatus.NOT_FOUND, HTTPStatus.GONE, HTTPStatus.UNAUTHORIZED)


class Crawl:
    def __init__(
        self,
        start: str,
        known: Mapping[str, Known],
        listed: Collection[str],
        links_of: Callable[[str], list[str]],
        max_pages: int,
    ) -> None:
        """`listed` are the pages that the last crawl found, and `links_of` gives the links that one then had."""
        self.findings = Findings()
        self._start, self._known, self._listed, self._links_of = start, known, listed, links_of
        self._max_pages = max_pages
        self._scope = Scope.around(start)
        self._site = Site(self._scope.origin, known)
        self._depths: dict[str, int] = {}
        self._queue: deque[str] = deque()
        self._left_out: Counter[str] = Counter()
        self._follows_links = True
        self._bytes = self._failures = 0

    def __iter__(self) -> Iterator[Found]:
        with ThreadPoolExecutor(_REQUESTS_AT_ONCE) as pool, closing(self._site):
            yield from self._begin()
            yield from self._drain(pool)
            if self.findings.missed:  # pages that only a failed one links to may have changed too
                self._enqueue(sorted(self._listed), 0)
                yield from self._drain(pool)
        self.findings.notes += (f"Pages left out as {why}: {count:,}." for why, count in self._left_out.items())

    def _refuse(self, cause: object) -> NoReturn:
        raise VisaoError(f"Cannot crawl {self._start}: {cause}. Nothing was removed.")

    def _begin(self) -> Iterator[Found]:
        try:
            self._site.read_robots()
        except VisaoError as error:
            self._refuse(f"for its robots.txt, {error}")
        try:
            url, reply = self._site.follow(self._start, self._scope)
            if reply.status not in (HTTPStatus.OK, HTTPStatus.NOT_MODIFIED):
                raise VisaoError(cause_of(url, reply))
            sitemap = read_sitemap(url, reply.content or b"")
            if sitemap is None and url.lower().endswith(SITEMAP_SUFFIXES):
                raise VisaoError("it is no sitemap; check the address")
        except VisaoError as error:
            self._refuse(error)
        if sitemap:
            self._enqueue_mapped(sitemap)
        else:
            self._depths[url] = 0
            self.findings.total = self.findings.done = 1
            yield from self._pages(url, reply)

    def _enqueue_mapped(self, sitemap: Sitemap) -> None:
        self._follows_links = False
        outside = []
        for page in self._site.mapped(sitemap, self.findings.missed):
            self._enqueue([page], 0)
            outside += [] if self._scope.holds(page) else [page]
        if not (self._depths or self.findings.missed or any(map(self._scope.holds, self._listed))):
            self._scope = self._site.host  # it is kept in a folder of sitemaps, and speaks for the whole host
            self._enqueue(outside, 0)
        if count := sum(not self._scope.holds(page) for page in outside):
            self._left_out[f"they are outside {self._scope.prefix}"] = count

    def _check_size(self) -> None:
        if self.findings.total > self._max_pages:
            self._refuse(f"it has over {self._max_pages:,} pages; give a longer path, or raise VISAO_CRAWL_PAGES")
        if self._bytes > _MAX_BYTES:
            self._refuse(f"it has over {_MAX_BYTES:,} bytes; give a longer path")

    def _enqueue(self, links: Iterable[str], depth: int) -> None:
        for link in links:
            if link in self._depths or not self._scope.holds(link) or _is_media(link):
                continue
            self._depths[link] = depth
            if not self._site.allows(link):
                self._leave_out(link, "robots.txt forbids them")
            elif depth > _MAX_DEPTH:
                self._leave_out(link, f"they are over {_MAX_DEPTH} links from the start")
            else:
                self._queue.append(link)
                self.findings.total += 1
        self._check_size()

    def _leave_out(self, url: str, why: str) -> None:
        self.findings.gone.add(url)
        self._left_out[why] += 1

    def _drain(self, pool: ThreadPoolExecutor) -> Iterator[Found]:
        """Replies are taken in the order of asking, so that of two addresses of a page the same one always wins."""
        asked: deque[tuple[str, Future[Reply]]] = deque()
        while self._queue or asked:
            while self._queue and len(asked) < 2 * _REQUESTS_AT_ONCE:
                url = self._queue.popleft()
                asked.append((url, pool.submit(self._site.get, url)))
            url, coming = asked.popleft()
            self.findings.done += 1
            try:
                reply = coming.result()
            except VisaoError as error:
                self.findings.missed.append(f"{url}: {error}.")
                self._failures += not isinstance(error, TooLargeError)
                if self._failures >= _MAX_FAILURES_IN_A_ROW:
                    self._refuse(error)
                continue
            self._failures = 0
            yield from self._pages(url, reply)

    def _pages(self, url: str, reply: Reply) -> Iterator[Found]:
        """The document at `url`, if there is one. Its links join the queue."""
        depth, links = self._depths[url] + 1, []
        read = partial(read_bytes, reply.content or b"", source=url, media_type=reply.media_type, url=url)
        if reply.status == HTTPStatus.NOT_MODIFIED and url in self._known and self._known[url].stamp:
            links = self._links_of(url)
            yield Found(url, url, self._known[url].stamp, read, links)
        elif reply.content is not None:
            self._bytes += len(reply.content)
            try:
                posts = signposts(url, reply)
            except VisaoError as error:
                self.findings.missed.append(f"{url}: {error}.")
                return
            links = posts.links
            if posts.indexable:
                yield Found(url, url, stamp_of(reply), read, links)
            else:
                self._leave_out(url, "they say noindex")
        elif reply.redirect and (target := address(reply.redirect, url)) and self._scope.holds(target):
            self.findings.gone.add(url)
            self._enqueue([target], depth)
        elif reply.redirect:
            self._leave_out(url, f"they redirect out of {self._scope.prefix}")
        elif reply.status in (HTTPStatus.OK, *_GONE):
            self.findings.gone.add(url)
        else:
            self.findings.missed.append(f"{url}: {cause_of(url, reply)}.")
        self._enqueue(links if self._follows_links else (), depth)


def _is_media(url: str) -> bool:
    return (guess_type(url.partition("?")[0])[0] or "").startswith(("image/", "video/", "audio/", "font/"))
