"""Web addresses in one spelling, and the part of a site that a crawl keeps to."""

from __future__ import annotations

from dataclasses import dataclass
from urllib.parse import unquote

from yarl import URL

from models.errors import VisaoError

SITEMAP_SUFFIXES = (".xml", ".gz")
_MAX_ADDRESS_CHARS = 2_000  # browsers and databases take little more
_TRACKING = ("utm_", "fbclid", "gclid")


def address(link: str, base: str = "") -> str | None:
    """`link` in full, without its fragment. None if it leads to no web page, or carries a password."""
    try:
        url = URL(base).join(URL(link.strip()))
        if url.scheme not in ("http", "https") or not url.host or url.user or url.password:
            return None
        if base.startswith("https:") and url.is_default_port() and url.host == URL(base).host:
            url = url.with_scheme("https")  # older articles often link to their own site's http
        parts = [part for part in url.raw_query_string.split("&") if part and not part.startswith(_TRACKING)]
        whole = f"{url.origin()}{url.raw_path}" + ("?" + "&".join(parts) if parts else "")
    except ValueError:
        return None
    return whole if len(whole) <= _MAX_ADDRESS_CHARS else None


def start_address(given: str) -> str:
    if whole := address(given):
        return whole
    raise VisaoError("That URL cannot be indexed. Give an http:// or https:// address, with no user name or password.")


@dataclass(frozen=True, slots=True)
class Scope:
    origin: str
    path: str = ""

    @classmethod
    def around(cls, start: str) -> Scope:
        """Below a start such as /help or /help/, and beside one such as /help/index.html."""
        url = URL(start)
        is_file = url.raw_suffix[1:].isalpha()
        return cls(str(url.origin()), (url.raw_path.rpartition("/")[0] if is_file else url.raw_path).rstrip("/"))

    @property
    def prefix(self) -> str:
        return self.origin + self.path

    def holds(self, whole: str) -> bool:
        # Some servers read an escaped slash or a backslash as a step in the path.
        steps = unquote(whole.partition("?")[0]).replace("\\", "/").split("/")
        return f"{whole.partition('?')[0]}/".startswith(f"{self.prefix}/") and ".." not in steps
