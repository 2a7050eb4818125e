import pytest

from tests.browser import open_page  # noqa: F401
from tests.e2e.processes import serving
from tests.web.sites import site  # noqa: F401


@pytest.fixture(scope="session")
def demo(tmp_path_factory):
    """One `visao serve --demo`, with real Rasa and real models."""
    settings = {"rate_limit": "off", "contact": "help@example.com", "allowed_origins": "http://127.0.0.1:*"}
    with serving(tmp_path_factory.mktemp("serve"), "--demo", **settings) as server:
        yield server
