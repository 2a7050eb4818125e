import gzip

import pytest
from hypothesis import given
from hypothesis import strategies as st

from models.errors import VisaoError
from reasoning.indexing import sync
from reasoning.syncing import Options
from retrieval import fetching
from retrieval.addresses import Scope, address
from retrieval.sources import Source
from retrieval.store import Store
from tests.retrieval.fakes import fake_models, quotable
from tests.retrieval.site import page, running_site, sitemap

POOL = '<h1>Pool</h1><p>It is heated.</p><h2 id="closed">Closures</h2><p>It is closed because the pump broke.</p>'
XML = {"Content-Type": "application/xml"}


@pytest.fixture
def store(tmp_path):
    return Store(tmp_path / "index.db")


@pytest.fixture
def site(monkeypatch):
    monkeypatch.setattr(fetching, "_FIRST_PAUSE_SECONDS", 0.001)
    with running_site() as site:
        site.pages = {
            "/help/": page(
                "<h1>Help</h1><p>Welcome.</p>", "pool#closed", "pool?utm_source=x", "/blog/", "/helpers", "a.png", "404"
            ),
            "/help/pool": page(POOL, "bể-bơi", "./"),
            "/help/b%E1%BB%83-b%C6%A1i": page("<p>Bể bơi đóng cửa vì trời mưa.</p>"),
            "/blog/": page("<p>News.</p>"),
        }
        yield site


@pytest.fixture
def run(site, store):
    def run(path="/help/", **options):
        site.asked.clear()
        return sync(Source.named(site.url + path), store, fake_models(), Options(**options))

    return run


@pytest.fixture
def paths(site, store):
    return lambda: sorted(name.removeprefix(site.url) for name in quotable(store))


ALL = ["/help/", "/help/b%E1%BB%83-b%C6%A1i", "/help/pool"]


def test_a_crawl_keeps_to_its_path_and_links_to_sections(site, store, run, paths):
    assert run().failures == []
    assert paths() == ALL
    assert sorted(path for path, _ in site.asked) == sorted([*ALL, "/help/404", "/robots.txt"])
    document = store.public_document(f"{site.url}/help/pool", "pump")
    assert document.link_at(document.text.index("pump")) == f"{site.url}/help/pool#closed"


def test_a_second_crawl_is_conditional_and_finds_an_edit_behind_unchanged_pages(site, store, run):
    dated = {"Last-Modified": "Mon, 01 Jan 2024 00:00:00 GMT"}
    site.pages["/help/pool"] = (200, dated, site.pages["/help/pool"])
    run()
    site.pages[ALL[1]] = page("<p>Bể bơi đóng cửa vì bão.</p>")
    report = run()
    assert (report.changed, report.unchanged) == (1, 2)
    assert {("/help/", 304), ("/help/pool", 304)} < set(site.asked)
    assert "bão" in quotable(store)[site.url + ALL[1]]


def test_no_link_redirect_or_sitemap_leads_to_another_host(site, run, paths):
    with running_site() as other:
        away = (302, {"Location": f"{other.url}/help/"}, "")
        site.pages |= {"/robots.txt": away, "/help/away": away, "/help/out": (301, {"Location": "../blog/"}, "")}
        site.pages["/help/"] = page("<p>Hi.</p>", f"{other.url}/help/", other.url[5:], "away", "out", "%2e%2e%2fblog/")
        site.pages["/map.xml"] = (200, XML, sitemap(f"{other.url}/map.xml", kind="sitemapindex", item="sitemap"))
        run()
        assert (paths(), len(site.asked)) == (["/help/"], 4)
        with pytest.raises(VisaoError, match=f"redirects to {other.url}/help/"):
            run("/help/away")
        with pytest.raises(VisaoError, match="holds no document"):
            run("/map.xml")
        assert other.asked == []


def test_a_moved_or_repeated_page_is_stored_once(site, run, paths):
    run()
    site.pages |= {"/help/swim": site.pages["/help/pool"], "/help/pool": (301, {"Location": "swim"}, "")}
    site.pages |= {"/help/404": site.pages["/help/"]}
    run()
    assert paths() == [*ALL[:2], "/help/swim"]


@pytest.mark.parametrize(
    "change",
    [
        {"/robots.txt": "User-agent: visao\nDisallow: /*/b"},
        {ALL[1]: page("<p>Mưa.</p>", head='<meta name="ROBOTS" content="NoIndex, follow">')},
        {ALL[1]: (200, {"X-Robots-Tag": "noindex"}, page("<p>Mưa.</p>"))},
        {ALL[1]: (404, {}, "")},
        {ALL[1]: (401, {}, "")},
        {ALL[1]: (302, {"Location": "/login"}, "")},
        {"/help/pool": page(POOL)},
    ],
)
def test_a_page_that_is_withdrawn_stops_being_quoted(site, run, paths, change):
    run()
    site.pages |= change
    assert (run().removed, paths()) == (1, ["/help/", "/help/pool"])
    assert "/robots.txt" not in change or ALL[1] not in dict(site.asked)


@pytest.mark.parametrize("failure", [(500, {}, ""), (403, {}, ""), (200, {"Content-Length": 9999}, "<p>Cut")])
def test_a_failed_page_keeps_itself_and_the_pages_behind_it(site, run, paths, failure):
    run()
    site.pages |= {"/help/pool": failure, ALL[1]: page("<p>Mới.</p>")}
    report = run()
    assert (len(report.failures), report.changed, paths()) == (1, 1, ALL)


@pytest.mark.parametrize("broken", ["/help/", "/robots.txt"])
def test_a_site_that_is_down_loses_nothing(site, run, paths, broken):
    run()
    site.pages[broken] = (503, {}, "")
    with pytest.raises(VisaoError, match=r"503.*Nothing was removed"):
        run()
    assert paths() == ALL


def test_a_busy_server_is_asked_again(site, run, paths):
    site.pages["/help/pool"] = [(429, {"Retry-After": "0"}, ""), (502, {}, ""), site.pages["/help/pool"]]
    assert (run().failures, paths()) == ([], ALL)


def test_a_sitemap_gives_its_pages_alone_and_a_broken_one_deletes_nothing(site, run, paths):
    pages = sitemap(f"{site.url}/help/pool", f"{site.url}/blog/")
    site.pages["/help/map.xml"] = (200, XML, sitemap(f"{site.url}/a.xml.gz", kind="sitemapindex", item="sitemap"))
    site.pages["/a.xml.gz"] = (200, {"Content-Type": "application/gzip"}, gzip.compress(pages.encode()))
    run("/help/map.xml")
    assert paths() == ["/help/pool"]
    site.pages["/a.xml.gz"] = (200, XML, pages[:-20])
    assert "broken" in run("/help/map.xml").failures[0]
    assert paths() == ["/help/pool"]


@pytest.mark.parametrize("pattern", ["pool", "pool/", "help/pool/*", "/help/pool", "{}/help/pool"])
def test_an_internal_page_still_leads_to_public_ones(site, run, paths, pattern):
    assert run(internal=[pattern.format(site.url)]).internal == [f"{site.url}/help/pool"]
    run()
    assert paths() == ALL[:2]
    run(internal=["BỂ-*"])
    assert paths() == ALL[:1]


def test_a_sitemap_in_a_folder_of_its_own_speaks_for_the_host(site, run, paths):
    site.pages["/maps/all.xml"] = (200, XML, sitemap(f"{site.url}/help/pool", f"{site.url}/blog/"))
    run("/maps/all.xml", internal=["blog/"])
    assert paths() == ["/help/pool"]


def test_limits_of_pages_and_size(site, run, monkeypatch):
    with pytest.raises(VisaoError, match="VISAO_CRAWL_PAGES"):
        run(max_pages=2)
    monkeypatch.setattr(fetching, "MAX_FILE_BYTES", 2_000)
    site.pages["/help/pool"] = (200, {"Content-Encoding": "gzip"}, gzip.compress(b" " * 100_000))
    assert "larger than the limit" in run().failures[0]


@given(st.lists(st.sampled_from(["/", "..", ".", "%2e", "%2F", "\\", "help", "a", "@", ":", "?", "#", "é", " ", "["])))
def test_an_address_has_one_spelling_and_one_in_scope_is_below_it(pieces):
    if whole := address("".join(pieces), "https://help.test/help/a"):
        assert address(whole) == whole
        if Scope.around("https://help.test/help/").holds(whole):
            assert whole.startswith("https://help.test/help")
            assert "/../" not in whole.partition("?")[0]
