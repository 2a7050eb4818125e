async def call(client, path, **body):
    response = await client.post(f"/api/v1/{path}", json=body)
    assert response.status == 200, await response.text()
    return await response.json()


async def chat(client, text, **body):
    return await call(client, "chat", text=text, **body)


async def refusal(response):
    body = await response.json()
    assert body["error"]
    return response.status, body["code"]
