"""Polite and bounded requests to one site. Redirects are handed back and never followed here."""

from __future__ import annotations

import time
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from http import HTTPStatus
from threading import Event, Lock

import requests
import urllib3
from urllib3.util import Retry

from models.errors import VisaoError
from retrieval.formats import MAX_FILE_BYTES

AGENT = "Visao"
_ATTEMPTS = 3
_FIRST_PAUSE_SECONDS = 0.5
_LONGEST_PAUSE_SECONDS = 60
_SILENCE_SECONDS = 20
_DOWNLOAD_SECONDS = 120
_TRANSIENT = (408, 429, 500, 502, 503, 504)


class TooLargeError(VisaoError):
    def __init__(self) -> None:
        super().__init__(f"it is larger than the limit of {MAX_FILE_BYTES:,} bytes; split it")


@dataclass(frozen=True, slots=True)
class Reply:
    status: int
    headers: Mapping[str, str]
    content: bytes | None = None  # None unless the status is 200 and its kind was wanted

    @property
    def media_type(self) -> str:
        return self.headers.get("Content-Type", "")

    @property
    def redirect(self) -> str | None:
        location = self.headers.get("Location") if self.status in (301, 302, 303, 307, 308) else None
        return location and location.encode("latin-1").decode(errors="replace")  # headers are read as Latin-1


class _Session(requests.Session):
    def get_redirect_target(self, resp: requests.Response) -> None:
        """Requests would read all of a redirect's body, even when told not to follow it."""


class Fetcher:
    """Several threads may fetch at once; a pause that the site asks for holds them all."""

    def __init__(self) -> None:
        self.delay = 0.0  # seconds between requests
        self._session = _Session()
        self._session.headers["User-Agent"] = AGENT
        self._session.auth = lambda request: request  # or a password in ~/.netrc would get private pages published
        self._lock = Lock()
        self._closed = Event()
        self._not_before = 0.0

    def close(self) -> None:
        self._closed.set()
        self._session.close()

    def get(self, url: str, conditions: Mapping[str, str], wanted: Callable[[str], bool]) -> Reply:
        """`wanted` is asked about the media type before the content is downloaded."""
        for attempt in range(_ATTEMPTS):
            self._wait_for_turn()
            pause = _FIRST_PAUSE_SECONDS * 2**attempt
            try:
                reply = self._once(url, conditions, wanted)
            except requests.exceptions.SSLError:
                raise VisaoError("its TLS certificate is not trusted; name yours in REQUESTS_CA_BUNDLE") from None
            except (requests.RequestException, urllib3.exceptions.HTTPError):
                cause = "the server does not answer, or broke off; check the address and the network"
            else:
                if reply.status not in _TRANSIENT:
                    return reply
                cause = f"the server answered {reply.status} {HTTPStatus(reply.status).phrase}; try again later"
                pause = max(pause, _asked_pause(reply))
            if pause > _LONGEST_PAUSE_SECONDS:
                break
            with self._lock:
                self._not_before = max(self._not_before, time.monotonic() + pause)
        raise VisaoError(cause)

    def _wait_for_turn(self) -> None:
        while not self._closed.is_set():
            with self._lock:
                if (wait := self._not_before - time.monotonic()) <= 0:
                    self._not_before = time.monotonic() + self.delay
                    return
            self._closed.wait(wait)
        raise VisaoError("the crawl was stopped")

    def _once(self, url: str, conditions: Mapping[str, str], wanted: Callable[[str], bool]) -> Reply:
        deadline = time.monotonic() + _DOWNLOAD_SECONDS
        with self._session.get(url, headers=dict(conditions), stream=True, timeout=_SILENCE_SECONDS) as response:
            reply = Reply(response.status_code, response.headers)
            if reply.status != HTTPStatus.OK or not wanted(reply.media_type):
                return reply
            if (response.raw.length_remaining or 0) > MAX_FILE_BYTES:
                raise TooLargeError
            content = bytearray()
            while piece := response.raw.read1(65536, decode_content=True):
                content += piece
                if len(content) > MAX_FILE_BYTES:
                    raise TooLargeError
                if time.monotonic() > deadline or self._closed.is_set():
                    raise VisaoError(f"it took over {_DOWNLOAD_SECONDS} seconds to download; try again later")
            return Reply(reply.status, reply.headers, bytes(content))


def _asked_pause(reply: Reply) -> float:
    try:
        return Retry().parse_retry_after(reply.headers.get("Retry-After", "0"))
    except urllib3.exceptions.InvalidHeader:
        return 0.0
