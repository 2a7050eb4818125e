import asyncio


async def until(condition, seconds=30):
    """Wait for something that another task or process brings about. The limit only ends a failing test."""
    async with asyncio.timeout(seconds):
        while not condition():  # noqa: ASYNC110
            await asyncio.sleep(0.02)
