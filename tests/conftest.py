import pytest
from hypothesis import settings

from bot.bundle import DEMO_DOCUMENTS

pytest_plugins = ["tests.servers"]

settings.register_profile("repeatable", derandomize=True, deadline=None, database=None)
settings.load_profile("repeatable")


@pytest.fixture(scope="session")
def models():
    from models.runtime import Models

    return Models()


@pytest.fixture(scope="session")
def demo_engine(models, tmp_path_factory):
    from reasoning.engine import Engine
    from reasoning.indexing import index_source
    from retrieval.store import Store

    store = Store(tmp_path_factory.mktemp("demo") / "index.sqlite3")
    index_source(DEMO_DOCUMENTS, store, models, lambda done, total: None)
    return Engine(models, store)
