import pytest

from tests.browser import open_page  # noqa: F401
from tests.staff.desks import CARDS, Office, stand_in_models


@pytest.fixture
async def make_office(tmp_path, aiohttp_client):
    made = []

    async def make(models=None, documents=None, **options):
        options = {"staffing": {"telegram_staff_chat": -5}, **options}
        made.append(
            await Office.open(tmp_path, models or stand_in_models(), documents or {"cards.md": CARDS}, **options)
        )
        made[-1].client = await aiohttp_client(made[-1].app())
        return made[-1]

    yield make
    for office in made:
        await office.client.close()
        office.close()


@pytest.fixture
async def office(make_office):
    """With staff signed in."""
    office = await make_office()
    await office.sign_in()
    return office
