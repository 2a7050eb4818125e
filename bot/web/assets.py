"""A text that is compressed once and may be cached."""

from __future__ import annotations

import gzip
import hashlib
from http import HTTPStatus

from aiohttp import hdrs, web

# Its address carries no version, so this is how long an upgrade takes to reach every visitor.
_FRESH_SECONDS = 600


class Asset:
    def __init__(self, body: str | bytes, media_type: str) -> None:
        self._plain = body.encode() if isinstance(body, str) else body
        self._compressed = gzip.compress(self._plain, mtime=0)
        self._media_type = media_type
        self._version = hashlib.sha256(self._plain).hexdigest()[:16]

    async def respond(self, request: web.Request) -> web.Response:
        headers: dict[str, str] = {
            hdrs.CACHE_CONTROL: f"public, max-age={_FRESH_SECONDS}",
            hdrs.ETAG: f'W/"{self._version}"',
            hdrs.VARY: hdrs.ACCEPT_ENCODING,
            # Any site may load it, even one that asks for integrity checks or isolates itself.
            hdrs.ACCESS_CONTROL_ALLOW_ORIGIN: "*",
            "Cross-Origin-Resource-Policy": "cross-origin",
        }
        if any(tag.value == self._version for tag in request.if_none_match or ()):
            return web.Response(status=HTTPStatus.NOT_MODIFIED, headers=headers)
        body = self._plain
        if "gzip" in request.headers.get(hdrs.ACCEPT_ENCODING, ""):
            body, headers[hdrs.CONTENT_ENCODING] = self._compressed, "gzip"
        return web.Response(body=body, content_type=self._media_type, charset="utf-8", headers=headers)
