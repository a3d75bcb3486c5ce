"""The code in the pages for teams runs, and the pages say what the product does."""

import re
import shlex
import subprocess
import sys
from pathlib import Path

import pytest

from memory_properties._base.profiles import PROFILES
from memory_properties._engine.options import Keywords

ROOT = Path(__file__).parents[2]


def read(page):
    return (ROOT / "docs" / page).read_text(encoding="utf-8")


def blocks(page, language):
    return re.findall(rf"^```{language}\n(.*?)^```", read(page), re.DOTALL | re.MULTILINE)


def run(folder, *words):
    command = [sys.executable, "-B", "-m", *words]
    return subprocess.run(command, cwd=folder, capture_output=True, text=True)


@pytest.mark.slow
def test_the_guide_leads_from_a_leak_to_a_pass(tmp_path):
    files = {block.split("\n")[0][2:]: block for block in blocks("adopting.md", "python")}
    gap = files.pop("test_memory.py, its last line")
    for name, source in files.items():
        (tmp_path / name).write_text(source, encoding="utf-8")
    first, last = map(shlex.split, blocks("adopting.md", "sh"))
    (shown,) = blocks("adopting.md", "text")
    printed = run(tmp_path, *first).stdout
    assert all(part in printed for part in re.split(" *…\n", shown)), printed
    printed = run(tmp_path, "pytest", "test_gateway.py", "-k", "never_see", *first[2:]).stdout
    assert 'user="K"' in printed and "1 failed" in printed, printed

    (tmp_path / "notes.py").write_text(files["notes.py"].replace("LIKE", "="), encoding="utf-8")
    (tmp_path / "test_memory.py").write_text(files["test_memory.py"] + gap, encoding="utf-8")
    done = run(tmp_path, *last, "test_server.py", "--memory-profile=quick")
    assert done.returncode == 0, done.stdout
    assert "TestNotes: pass (1 accepted as a gap, 1 left as advice" in done.stdout
    assert "deleted with the account" in (tmp_path / "memory.html").read_text(encoding="utf-8")


@pytest.mark.slow
def test_the_house_rule_fails_as_the_page_shows(tmp_path):
    for source in [*blocks("adopting.md", "python")[:2], blocks("laws.md", "python")[0]]:
        (tmp_path / source.split("\n")[0][2:]).write_text(source, encoding="utf-8")
    (command,), (shown,) = blocks("laws.md", "sh"), blocks("laws.md", "text")
    printed = run(tmp_path, *shlex.split(command)).stdout
    assert shown in printed, printed


@pytest.mark.slow
def test_the_code_in_the_reference_runs():
    examples = blocks("options.md", "python")
    assert examples
    for source in examples:
        exec(source, {"__name__": "example"})


def test_the_race_fails_as_the_page_shows(tmp_path):
    (source,), (shown,) = blocks("races.md", "python"), blocks("races.md", "text")
    printing = source.replace('got 1"):', 'got 1") as raised:') + "print(raised.value)"
    (tmp_path / "tally.py").write_text(printing, encoding="utf-8")
    # The number of a step depends on the version of Python.
    assert shown.partition("schedule=")[0] in run(tmp_path, "tally").stdout


def test_the_reference_has_every_option_and_profile():
    page = read("options.md")
    assert set(re.findall(r"^### `(\w+)`", page, re.MULTILINE)) == set(Keywords.__annotations__)
    for it in PROFILES.values():
        effort = f"{it.machine_runs:,} × {it.machine_steps} | {it.walks:,} |"
        ending = f"| {it.examples:,} | {it.crash_states:,} | {it.schedules:,} |"
        row = rf"`{it.name}` .*{re.escape(effort)}.*{re.escape(ending)}"
        assert re.search(row, read("verdicts.md"))


@pytest.mark.slow
def test_the_page_of_properties_is_up_to_date():
    code = "import tools.properties_page as it; assert it.page() == it.PAGE.read_text('utf-8')"
    done = subprocess.run([sys.executable, "-c", code], cwd=ROOT, capture_output=True, text=True)
    assert done.returncode == 0, f"Run `python -m tools.properties_page`.\n{done.stderr}"
