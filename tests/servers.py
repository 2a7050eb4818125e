"""Real PostgreSQL and Redis servers on loopback. Without them their tests skip, except in CI."""

import os
import secrets
import shutil
import socket
import subprocess
import tempfile
import time
from contextlib import contextmanager
from pathlib import Path

import pytest
import sqlalchemy as sa


def program(name, *folders):
    if not (found := shutil.which(name, path=os.pathsep.join([*map(str, folders), *os.get_exec_path()]))):
        (pytest.fail if os.environ.get("CI") else pytest.skip)(f"{name} is not installed")
    return found


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


@contextmanager
def running(command, is_ready, **options):
    with subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL, **options) as process:
        try:
            while subprocess.run(is_ready, capture_output=True).returncode:
                assert process.poll() is None, f"{command[0]} did not start"
                time.sleep(0.05)
            yield process
        finally:
            process.send_signal(2)  # PostgreSQL would wait for its clients after SIGTERM


@pytest.fixture(scope="session")
def postgresql():
    """Makes an empty database and gives its URL."""
    tools = Path(program("initdb", *Path("/usr/lib/postgresql").glob("*/bin"))).resolve().parent
    port = str(free_port())
    with tempfile.TemporaryDirectory() as folder:
        options = {"cwd": folder}
        if os.geteuid() == 0:  # PostgreSQL refuses to run as root
            options["user"] = "postgres"
            shutil.chown(folder, "postgres")
        setup = [tools / "initdb", "-D", "data", "-U", "visao", "-A", "trust", "-E", "UTF8", "--locale=C", "--no-sync"]
        subprocess.run(setup, check=True, capture_output=True, **options)
        server = [tools / "postgres", "-D", "data", "-h", "127.0.0.1", "-p", port, "-k", folder, "-F", "-N", "300"]
        with running(server, [tools / "pg_isready", "-h", "127.0.0.1", "-p", port], **options):
            root = f"postgresql+psycopg://visao@127.0.0.1:{port}"
            admin = sa.create_engine(f"{root}/postgres", isolation_level="AUTOCOMMIT", poolclass=sa.NullPool)

            def create():
                name = f"test_{secrets.token_hex(4)}"
                with admin.connect() as connection:
                    connection.exec_driver_sql(f"CREATE DATABASE {name}")
                return f"{root}/{name}"

            yield create


@pytest.fixture(params=["sqlite", "postgresql"])
def database_url(request):
    """A test that takes this runs twice: with None, for SQLite, and with the URL of an empty PostgreSQL database."""
    return request.getfixturevalue("postgresql")() if request.param == "postgresql" else None


@pytest.fixture
def database_location(database_url, tmp_path):
    return database_url or tmp_path / "database.sqlite3"


@pytest.fixture
def redis_server(tmp_path):
    """The process, and its URL."""
    port = str(free_port())
    command = [program("redis-server"), "--bind", "127.0.0.1", "--port", port, "--save", "", "--dir", tmp_path]
    with running(command, [program("redis-cli"), "-p", port, "ping"]) as process:
        yield process, f"redis://127.0.0.1:{port}"
