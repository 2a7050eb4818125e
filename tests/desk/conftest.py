import time

import pytest

from tests.bot.scripted import Script, scripted_services


class Clock:
    def __init__(self):
        self.ahead = 0

    def __call__(self):
        return time.time() + self.ahead

    def set(self, moment):
        self.ahead = moment.timestamp() - time.time()


@pytest.fixture
def clock():
    return Clock()


@pytest.fixture
def script():
    return Script()


@pytest.fixture
def start(tmp_path, database_url, script, clock):
    """Starts Services on SQLite and on PostgreSQL. A second call is a restart, or a second server."""
    started = []

    def start(**options):
        started.append(scripted_services(tmp_path / "home", script, database_url=database_url, **options))
        started[-1].desk.database.clock = clock
        return started[-1]

    yield start
    for services in started:
        services.desk.close()
