"""Disposable Redis, PostgreSQL and MongoDB. Copy this file beside an example that needs one.

Each listens on loopback and keeps its files in a temporary folder, and the first two have a random
password. Never point the suite at a server that matters: it tries ids such as "*", and then
forgets them.
"""

import os
import secrets
import shutil
import signal
import socket
import subprocess
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import pytest


@pytest.fixture(scope="session")
def redis_url() -> Iterator[str]:
    with redis_server() as url:
        yield url


@pytest.fixture(scope="session")
def postgres_url() -> Iterator[str]:
    with postgres_server() as url:
        yield url


@pytest.fixture(scope="session")
def postgres_schema(postgres_url: str) -> Iterator[Callable[[Path], str]]:
    """A function that gives each directory a schema of its own, and returns its name."""
    import psycopg

    with psycopg.connect(postgres_url, autocommit=True) as connection:

        def schema(directory: Path) -> str:
            connection.execute(f'CREATE SCHEMA IF NOT EXISTS "{directory.name}"')
            return directory.name

        yield schema


@pytest.fixture(scope="session")
def mongodb_url() -> Iterator[str]:
    program = shutil.which("mongod")
    if program is None:
        pytest.skip("needs MongoDB: conda install -c conda-forge mongodb")
    port = _free_port()
    serve = f"--dbpath . --bind_ip 127.0.0.1 --port {port} --nounixsocket --wiredTigerCacheSizeGB 1"
    with (
        tempfile.TemporaryDirectory() as folder,
        _running([program, *serve.split()], "Waiting for connections", cwd=folder),
    ):
        yield f"mongodb://127.0.0.1:{port}"


@contextmanager
def redis_server() -> Iterator[str]:
    program = shutil.which("redis-server")
    if program is None:
        pytest.skip("needs Redis: apt-get install redis-server")
    port, password = _free_port(), secrets.token_hex(16)
    with tempfile.TemporaryDirectory() as folder:
        settings = f'bind 127.0.0.1\nport {port}\nrequirepass {password}\nsave ""\n'
        Path(folder, "redis.conf").write_text(settings, encoding="utf-8")
        with _running([program, "./redis.conf"], "Ready to accept connections", cwd=folder):
            yield f"redis://:{password}@127.0.0.1:{port}"


@contextmanager
def postgres_server() -> Iterator[str]:
    # Debian keeps the server's programs off the PATH.
    debian = max(Path("/usr/lib/postgresql").glob("*/bin/initdb"), default=None)
    initdb = shutil.which("initdb") or debian
    if initdb is None:
        pytest.skip("needs PostgreSQL: apt-get install postgresql")
    port, password = _free_port(), secrets.token_hex(16)
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "password").write_text(password, encoding="utf-8")
        how: dict[str, Any] = {"cwd": folder}
        if os.geteuid() == 0:  # PostgreSQL refuses to run as root.
            how["user"] = "postgres"
            for path in (folder, Path(folder, "password")):
                shutil.chown(path, "postgres")
        create = "-D data -U katas --pwfile password -A scram-sha-256 -E UTF8 --no-locale --no-sync"
        subprocess.run([initdb, *create.split()], check=True, stdout=subprocess.DEVNULL, **how)
        # No Unix socket, and no syncs: nothing here has to survive a power loss.
        serve = f"-D data -h 127.0.0.1 -p {port} -c unix_socket_directories= -c fsync=off"
        command = [str(Path(initdb).with_name("postgres")), *serve.split()]
        with _running(command, "ready to accept connections", **how):
            yield f"postgresql://katas:{password}@127.0.0.1:{port}/postgres"


@contextmanager
def _running(command: list[str], ready: str, **how: Any) -> Iterator[None]:
    """Wait for the server's own log to say `ready`. A port that answers may be someone else's."""
    log = Path(how["cwd"], "log")
    with (
        log.open("wb") as output,
        subprocess.Popen(command, stdout=output, stderr=output, **how) as server,
    ):
        try:
            deadline = time.monotonic() + 60
            while ready not in (said := log.read_text(encoding="utf-8", errors="replace")):
                if server.poll() is not None or time.monotonic() > deadline:
                    raise RuntimeError(f"{command[0]} did not start:\n{said}")
                time.sleep(0.02)
            yield
        finally:
            # On SIGTERM, PostgreSQL would wait for every client to leave.
            server.send_signal(signal.SIGINT)


def _free_port() -> int:
    with socket.socket() as listener:
        listener.bind(("127.0.0.1", 0))
        return int(listener.getsockname()[1])


@pytest.fixture
def postgres_url_for(postgres_url, postgres_schema):
    """From a directory to a psycopg URL that sees only that directory's schema."""
    return lambda directory: f"{postgres_url}?options=-csearch_path%3D{postgres_schema(directory)}"
