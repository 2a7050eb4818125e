import pytest

from bot.web.gateway import create_gateway
from tests.bot.conftest import make_services  # noqa: F401
from tests.browser import open_page  # noqa: F401
from tests.web.help_centre import HelpCentre
from tests.web.sites import site  # noqa: F401


@pytest.fixture
def script():
    return HelpCentre()


@pytest.fixture
def gateway(aiohttp_client, make_services, monkeypatch):  # noqa: F811
    """`await gateway(...)` gives a client. Options in capitals are settings, and the rest go to `scripted_services`."""

    async def start(**options):
        for name in filter(str.isupper, list(options)):
            monkeypatch.setenv(f"VISAO_{name}", options.pop(name))
        services = make_services(**options)
        client = await aiohttp_client(create_gateway(services))
        client.desk, client.assistant, client.url = services.desk, services.assistant, str(client.make_url(""))
        return client

    return start


@pytest.fixture
async def served(gateway, site):  # noqa: F811
    """A gateway that allows `site`, and has staff."""
    client = await gateway(ALLOWED_ORIGINS=site.url, staffing={"telegram_staff_chat": -5})
    site.gateway = client.url
    return client
