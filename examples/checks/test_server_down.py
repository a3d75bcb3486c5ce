"""A server that is down is an error that says so: no counterexample, and no known gap."""

import json
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

EXAMPLES = Path(__file__).parents[1]

# Added to a copy of conftest.py: the server stops once the first test's fixtures have connected.
STOP_THE_SERVER = """
from contextlib import ExitStack
from urllib.parse import urlsplit

running = ExitStack()

@pytest.fixture(scope="session")
def {server}_url():
    with socket.socket() as placeholder:
        placeholder.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
        # Keep the port afterwards, so that no other program can come to answer on it.
        running.callback(lambda: placeholder.bind(("127.0.0.1", urlsplit(url).port)))
        url = running.enter_context({server}_server())
        with running:
            yield url

def pytest_runtest_call():
    running.close()
"""


@pytest.mark.parametrize(
    ("server", "example"),
    [
        ("redis", "test_redis_expiry.py"),
        ("postgres", "test_postgres_scoping.py"),
        ("postgres", "test_langgraph_store.py::TestPostgresStore"),
    ],
)
def test_every_property_is_an_error(server, example, tmp_path):
    """The example runs from a folder of its own, as a team would have copied it."""
    shutil.copy(EXAMPLES / example.partition("::")[0], tmp_path)
    fixtures = (EXAMPLES / "conftest.py").read_text(encoding="utf-8")
    fixtures += STOP_THE_SERVER.format(server=server)
    (tmp_path / "conftest.py").write_text(fixtures, encoding="utf-8")

    command = [sys.executable, "-m", "pytest", example, "--tb=line", "--memory-report=report.json"]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, timeout=120)

    assert done.returncode == 1, done.stdout
    (report,) = json.loads((tmp_path / "report.json").read_text(encoding="utf-8"))["reports"]
    assert {result["verdict"] for result in report["properties"]} == {"error"}
    for result in report["properties"]:
        # The second is the client's own message, where a fixture failed to connect.
        assert re.search("server is down|Connection refused", result["detail"])
