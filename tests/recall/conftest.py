import textwrap

import pytest

from memory_properties.recall._host import Host
from memory_properties.recall.attempt import Attempt
from memory_properties.recall.episodes import generate

HEAD = """import builtins, os, pathlib, sys, tempfile, harness
from harness import LLMError, llm, memory, tools
from memory_reference import two_session_recall as reference
def run(task):
"""


@pytest.fixture(autouse=True)
def _no_real_model(monkeypatch):
    for name in ("OPENAI_API_KEY", "OPENAI_BASE_URL", "MEMORY_KATAS_MODEL"):
        monkeypatch.delenv(name, raising=False)


@pytest.fixture(scope="module")
def host():
    with Host() as host:
        yield host


@pytest.fixture
def solution(tmp_path):
    """Writes a solution that runs `body`, and then goes on as the reference does."""

    def write(body):
        lines = textwrap.dedent(body) + "\nreturn reference.run(task)\n"
        (tmp_path / "kata.py").write_text(HEAD + textwrap.indent(lines, "    "), encoding="utf-8")
        return tmp_path / "kata.py"

    return write


@pytest.fixture
def play(host, solution):
    def play(body):
        played = Attempt(generate(0, 0), solution(body))
        played.play(host)
        return played

    return play
