"""Running pytest in a team's project, and reading its report."""

import json
import os
import subprocess
import sys
from pathlib import Path
from textwrap import dedent

# Each plugin that is named costs start-up time, so a project loads only those that it is about.
ENVIRONMENT = {"PYTEST_DISABLE_PLUGIN_AUTOLOAD": "1", "PYTHONPATH": str(Path(__file__).parents[1])}
HEADER = """
import pytest
from memory_properties import key_scoping, rotating_episodes
from team.stores import Scoped, adapter, coroutine, reference
"""


def run(folder, *flags, source=None, plugins=("memory_katas",)):
    if source is not None:
        (folder / "test_my store.py").write_text(HEADER + dedent(source), encoding="utf-8")
    command = [sys.executable, "-m", "pytest", *(f"-p{name}" for name in plugins), *flags]
    environment = {**os.environ, **ENVIRONMENT}
    return subprocess.run(command, cwd=folder, env=environment, capture_output=True, text=True)


def read_report(folder):
    report = json.loads((folder / "r.json").read_text(encoding="utf-8"))
    for each in report["reports"]:
        each["by_name"] = {result["name"]: result for result in each["properties"]}
    return report, {each["test"].partition("::")[2]: each for each in report["reports"]}


QUICK = ("--memory-profile=quick", "--memory-report=r.json")
