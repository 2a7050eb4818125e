import pytest

from tests.e2e.processes import serving


@pytest.fixture(scope="session")
def demo(tmp_path_factory):
    """One `visao serve --demo`, with real Rasa and real models."""
    with serving(tmp_path_factory.mktemp("serve"), "--demo", rate_limit="off", contact="help@example.com") as server:
        yield server
