import json
import subprocess
import sys
from textwrap import dedent

import pytest

from memory_dojo.catalog import find_kata


@pytest.fixture
def check(tmp_path):
    """Run `kata check --json` on a kata's reference with `extra` source added to it."""

    def run(kata, extra, *flags):
        path = tmp_path / "solution.py"
        source = find_kata(kata).reference.read_text(encoding="utf-8")
        path.write_text(f"{source}\n\n{dedent(extra)}", encoding="utf-8")
        command = ["check", kata, "--solution", str(path), "--json", "--seed", "1", *flags]
        done = subprocess.run(
            [sys.executable, "-m", "memory_dojo", *command],
            capture_output=True,
            text=True,
            cwd=tmp_path,
            timeout=100,
        )
        report = json.loads(done.stdout)
        report["status"] = done.returncode
        report["failed"] = {
            each["name"]: each["detail"]
            for each in report["properties"]
            if each["verdict"] == "fail"
        }
        return report

    return run
