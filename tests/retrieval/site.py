"""A web site on loopback, which notes what it is asked."""

import threading
import zlib
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer


def page(text, *links, head=""):
    anchors = "".join(f'<a href="{link}">More</a>' for link in links)
    return f"<html><head>{head}</head><body><nav>{anchors}</nav><main>{text}</main></body></html>"


def sitemap(*addresses, kind="urlset", item="url"):
    items = "".join(f"<{item}><loc> {each} </loc></{item}>" for each in addresses)
    return f'\n<?xml version="1.0"?><{kind} xmlns="http://www.sitemaps.org/schemas/sitemap/0.9">{items}</{kind}>'


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        """A page is its HTML, or (status, headers, body), or a list of those to give in turn."""
        reply = self.server.pages.get(self.path, (404, {}, ""))
        if isinstance(reply, list):
            reply = reply.pop(0) if len(reply) > 1 else reply[0]
        if isinstance(reply, str):
            reply = (200, {"ETag": f'"{zlib.crc32(reply.encode())}"'}, reply)
        status, headers, body = reply
        for name, condition in (("ETag", "If-None-Match"), ("Last-Modified", "If-Modified-Since")):
            if name in headers and self.headers[condition] == headers[name]:
                status, body = 304, ""
        self.server.asked.append((self.path, status))
        body = body.encode() if isinstance(body, str) else body
        self.send_response(status)
        for name, value in {"Content-Type": "text/html; charset=utf-8", "Content-Length": len(body), **headers}.items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, *_):
        pass


@contextmanager
def running_site():
    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        server.pages, server.asked, server.url = {}, [], f"http://127.0.0.1:{server.server_port}"
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        try:
            yield server
        finally:
            server.shutdown()
