"""A learner in a folder of their own, with the `kata` command at hand."""

import io
import json
import os
import shutil
import sys
from dataclasses import dataclass
from pathlib import Path

import pytest

from memory_dojo import cli
from memory_dojo.catalog import find_kata
from memory_dojo.workspace import Workspace


@dataclass
class Outcome:
    status: int
    out: str
    err: str

    @property
    def json(self):
        return json.loads(self.out)


class Learner:
    def __init__(self, folder, capsys, monkeypatch):
        self.workspace = Workspace(folder / "workspace")
        self.db = Path(os.environ["MEMORY_KATAS_PROGRESS_DB"])
        self._capsys, self._monkeypatch = capsys, monkeypatch

    def kata(self, *arguments, typed=""):
        """Run the command in this process, which spares each test a start of Python."""
        self._monkeypatch.setattr(sys, "argv", ["kata", *map(str, arguments)])
        self._monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(typed.encode())))
        with pytest.raises(SystemExit) as exit:
            cli.main()
        return Outcome(exit.value.code or 0, *self._capsys.readouterr())

    def file(self, number):
        return self.workspace.solution(find_kata(str(number)))

    def solve(self, number):
        shutil.copy(find_kata(str(number)).reference, self.file(number))

    def row(self, number):
        """Passed, attempts and XP, as the scorecard has them."""
        row = self.kata("list", "--json").json["katas"][number - 1]
        return row["passed"], row["attempts"], row["xp"]


@pytest.fixture
def newcomer(tmp_path, capsys, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(cli, "exit_on_signals", lambda: None)
    for name in ("COLUMNS", "LINES", "NO_COLOR", "FORCE_COLOR", "PYTHONIOENCODING", "PYTHONUTF8"):
        monkeypatch.delenv(name, raising=False)
    return Learner(tmp_path, capsys, monkeypatch)


@pytest.fixture
def learner(newcomer):
    newcomer.workspace.fill()
    return newcomer


@pytest.fixture
def quick_verdicts(monkeypatch):
    """For tests of bookkeeping: in place of a worker, a file passes if it is the reference.

    Returns a list to which a test can add further results for every report.
    """
    from memory_dojo import course
    from memory_properties import Report, Result

    further = []

    def run_check(job, progress, start):
        kata = find_kata(job.kata)
        is_solved = Path(job.solution).read_bytes() == kata.reference.read_bytes()
        name = "keeps_episodes_in_order" if kata.number == 1 else "first_property"
        first = Result(name, "pass" if is_solved else "fail")
        return Report(job.kata, 0, "quick", [first, *further])

    monkeypatch.setattr(course, "run_check", run_check)
    return further
