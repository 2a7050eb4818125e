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

from protego import Protego

from models.errors import VisaoError
from retrieval.addresses import Scope, address
from retrieval.fetching import AGENT, Fetcher, Reply, TooLargeError
from retrieval.formats import is_readable, read_bytes
from retrieval.sources import Findings, Found, Known
from retrieval.webpages import Sitemap, conditions_of, read_sitemap, signposts, stamp_of

_REQUESTS_AT_ONCE = 4
_MAX_REDIRECTS = 5
_MAX_SITEMAPS = 500
_MAX_DEPTH = 200  # links from the start; a calendar has no end
_MAX_BYTES = 5_000_000_000
_MAX_DELAY_SECONDS = 60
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
        self._host = Scope(self._scope.origin)
        self._fetcher = Fetcher()
        self._robots = Protego.parse("")
        self._depths: dict[str, int] = {}
        self._queue: deque[str] = deque()
        self._left_out: Counter[str] = Counter()
        self._follows_links = True
        self._bytes = self._failures = 0

    def __iter__(self) -> Iterator[Found]:
        with ThreadPoolExecutor(_REQUESTS_AT_ONCE) as pool, closing(self._fetcher):
            self._read_robots()
            yield from self._begin()
            yield from self._drain(pool)
            if self.findings.missed:  # pages that only a failed one links to may have changed too
                self._enqueue(sorted(self._listed), 0)
                yield from self._drain(pool)
        self.findings.notes += (f"Pages left out as {why}: {count:,}." for why, count in self._left_out.items())

    def _refuse(self, url: str, cause: object) -> NoReturn:
        raise VisaoError(f"Cannot crawl {url}: {cause}. Nothing was removed.")

    def _get(self, url: str, *, any_kind: bool = False) -> Reply:
        conditions = conditions_of(self._known[url].stamp) if url in self._known else {}
        return self._fetcher.get(url, conditions, lambda media_type: any_kind or is_readable(media_type, url))

    def _follow(self, url: str, scope: Scope) -> tuple[str, Reply]:
        """The last reply is still a redirect if that leads out of `scope`."""
        for _ in range(_MAX_REDIRECTS + 1):
            if not self._robots.can_fetch(url, AGENT):
                raise VisaoError(f"robots.txt forbids it; allow the user agent {AGENT} there")
            reply = self._get(url, any_kind=True)
            target = address(reply.redirect, url) if reply.redirect else None
            if not target or not scope.holds(target):
                return url, reply
            url = target
        raise VisaoError("it redirects in a circle")

    def _read_robots(self) -> None:
        try:
            _, reply = self._follow(f"{self._host.origin}/robots.txt", self._host)
        except VisaoError as error:
            self._refuse(self._start, f"for its robots.txt, {error}")
        if reply.status >= HTTPStatus.INTERNAL_SERVER_ERROR:
            self._refuse(self._start, f"for its robots.txt, {_cause(self._start, reply)}")
        self._robots = Protego.parse((reply.content or b"").decode("utf-8-sig", errors="replace"))
        self._fetcher.delay = self._robots.crawl_delay(AGENT) or 0.0
        if self._fetcher.delay > _MAX_DELAY_SECONDS:
            self._refuse(self._start, f"robots.txt asks for over {_MAX_DELAY_SECONDS} s a page; lower its Crawl-delay")

    def _begin(self) -> Iterator[Found]:
        try:
            url, reply = self._follow(self._start, self._scope)
            if reply.status not in (HTTPStatus.OK, HTTPStatus.NOT_MODIFIED):
                raise VisaoError(_cause(url, reply))
            sitemap = read_sitemap(url, reply.content or b"")
            if sitemap is None and url.lower().endswith((".xml", ".gz")):
                raise VisaoError("it is no sitemap; check the address")
        except VisaoError as error:
            self._refuse(self._start, error)
        if sitemap is None:
            self._depths[url] = 0
            self.findings.total = self.findings.done = 1
            yield from self._pages(url, reply)
            return
        pages = self._sitemap_pages(url, sitemap)
        if not any(map(self._scope.holds, pages)):  # it is kept in a folder of sitemaps
            self._scope = self._host
        self._follows_links = False
        self._enqueue(pages, 0)

    def _sitemap_pages(self, url: str, first: Sitemap) -> list[str]:
        pages, seen, waiting = [], {url}, deque([first])
        while waiting:
            sitemap = waiting.popleft()
            if not sitemap.lists_sitemaps:
                pages += filter(self._host.holds, sitemap.addresses)
                self._check_size(sum(map(self._scope.holds, pages)))
                continue
            for child in (each for each in sitemap.addresses if self._host.holds(each) and each not in seen):
                seen.add(child)
                if len(seen) > _MAX_SITEMAPS:
                    self._refuse(url, f"it lists over {_MAX_SITEMAPS} sitemaps; index those that you need")
                try:
                    place, reply = self._follow(child, self._host)
                    if not (nested := read_sitemap(place, reply.content or b"")):
                        raise VisaoError(_cause(place, reply) if reply.content is None else "it is no sitemap")
                    waiting.append(nested)
                except VisaoError as error:
                    self.findings.missed.append(f"{child}: {error}.")
        return pages

    def _check_size(self, pages: int) -> None:
        if pages > self._max_pages:
            self._refuse(
                self._start, f"it has over {self._max_pages:,} pages; give a longer path, or raise VISAO_CRAWL_PAGES"
            )
        if self._bytes > _MAX_BYTES:
            self._refuse(self._start, f"it has over {_MAX_BYTES:,} bytes; give a longer path")

    def _enqueue(self, links: Iterable[str], depth: int) -> None:
        for link in links:
            if link in self._depths or not self._scope.holds(link) or _is_media(link):
                continue
            self._depths[link] = depth
            if not self._robots.can_fetch(link, AGENT):
                self._leave_out(link, "robots.txt forbids them")
            elif depth > _MAX_DEPTH:
                self._leave_out(link, f"they are over {_MAX_DEPTH} links from the start")
            else:
                self._queue.append(link)
                self.findings.total += 1
        self._check_size(self.findings.total)

    def _leave_out(self, url: str, why: str) -> None:
        self.findings.gone.add(url)
        self._left_out[why] += 1

    def _drain(self, pool: ThreadPoolExecutor) -> Iterator[Found]:
        """Replies are taken in the order of asking, so that of two addresses of a page the same one always wins."""
        asked: deque[tuple[str, Future[Reply]]] = deque()
        while self._queue or asked:
            while self._queue and len(asked) < 2 * _REQUESTS_AT_ONCE:
                url = self._queue.popleft()
                asked.append((url, pool.submit(self._get, url)))
            url, coming = asked.popleft()
            self.findings.done += 1
            try:
                reply = coming.result()
            except VisaoError as error:
                self.findings.missed.append(f"{url}: {error}.")
                self._failures += not isinstance(error, TooLargeError)
                if self._failures >= _MAX_FAILURES_IN_A_ROW:
                    self._refuse(self._start, error)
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
            self.findings.missed.append(f"{url}: {_cause(url, reply)}.")
        self._enqueue(links if self._follows_links else (), depth)


def _cause(url: str, reply: Reply) -> str:
    if target := reply.redirect and address(reply.redirect, url):
        return f"it redirects to {target}, which is outside it; if that is your site, index that address"
    return f"the server answered {reply.status}; check that it opens with no login"


def _is_media(url: str) -> bool:
    return (guess_type(url.partition("?")[0])[0] or "").startswith(("image/", "video/", "audio/", "font/"))
