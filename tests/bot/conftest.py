import pytest

from tests.bot.scripted import Script, scripted_services


@pytest.fixture
def script():
    return Script()


@pytest.fixture
def make_services(tmp_path, script):
    """Takes the options of `scripted_services`. A second call is a restart, or a second server, on the same home."""
    made = []

    def make(script=script, **options):
        made.append(scripted_services(tmp_path / "home", script, **options))
        return made[-1]

    yield make
    for services in made:
        services.desk.close()


@pytest.fixture
def services(make_services):
    return make_services()
