"""The published description, checked against what the server really takes and gives."""

import json

from openapi_core import OpenAPI
from openapi_core.testing import MockRequest, MockResponse

from tests.web.help_centre import QUESTIONS


async def test_every_route_is_described_and_every_exchange_fits_the_description(gateway, script):
    client = await gateway(rate_limit="8/minute")
    description = await (await client.get("/openapi.json")).json()
    openapi = OpenAPI.from_dict(description)  # which checks it against the OpenAPI specification
    succeeded = set()

    async def exchange(path, body=None, *, status=200, well_formed=True, **headers):
        method, sent = ("get", None) if body is None else ("post", json.dumps(body).encode())
        response = await client.request(method, path, data=sent, headers=headers)
        assert response.status == status, await response.text()
        request = MockRequest(client.url, method, path, data=sent)
        assert bool(openapi.unmarshal_request(request).errors) != well_formed
        openapi.validate_response(request, MockResponse(await response.read(), status, dict(response.headers)))
        if response.ok:
            succeeded.add((method.upper(), path))
        return await response.json()

    await exchange("/healthz")
    await exchange("/api/v1/answer", {"question": "Why?"})
    held = await exchange("/api/v1/conversations", {})
    await exchange("/api/v1/chat", {"text": QUESTIONS["en"], "key": "1", "language": "en", **held})
    await exchange("/api/v1/chat", {"text": "/start"})
    quote = {"line": (await exchange("/api/v1/history", held))["lines"][-1]["id"], **held}
    await exchange("/api/v1/passage", quote)
    script.documents.clear()
    await exchange("/api/v1/passage", quote, status=410)
    await exchange("/api/v1/forget", held)
    await exchange("/api/v1/passage", quote, status=404)
    await exchange("/api/v1/chat", {"text": ""}, status=400, well_formed=False)
    await exchange("/api/v1/history", {"after": -1, **held}, status=400, well_formed=False)
    await exchange("/api/v1/history", {"conversation": "x"}, status=403)
    await exchange("/api/v1/history", {"conversation": "x" * 20_000}, status=413)
    await exchange("/api/v1/history", held, status=403, Origin="https://other.example")
    await exchange("/api/v1/answer", {"question": "Why?"}, status=429)
    script.passages = 0
    await exchange("/healthz", status=503)

    described = {(method.upper(), path) for path, methods in description["paths"].items() for method in methods}
    routes = {(route.method, route.resource.canonical) for route in client.app.router.routes()}
    assert succeeded == described
    assert {route for route in routes if route[1].startswith("/api/")} <= described
