"""Debugging as in any project: plain pytest, shared modules, breakpoints and `kata debug`."""

import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from memory_dojo.catalog import find_kata, shipped

pytestmark = pytest.mark.slow


def python(*arguments, cwd=".", typed=""):
    command = [sys.executable, *map(str, arguments)]
    done = subprocess.run(command, cwd=cwd, input=typed, capture_output=True, encoding="utf-8")
    return done.returncode, done.stdout + done.stderr


def plant(learner, number, name):
    shutil.copy(
        shipped("reference/wrong") / find_kata(str(number)).name / name, learner.file(number)
    )


def script_for(learner, number):
    assert learner.kata("debug", number, "--seed", 0).status == 0
    return max(learner.file(number).parent.glob("debug_*.py"))


@pytest.mark.parametrize("cwd", [".", "workspace", "workspace/k01_rotating_episodes"])
def test_each_folder_has_its_own_kata_from_anywhere(learner, cwd):
    root = learner.workspace.root
    (root / "shared.py").write_text("ANSWER = 42")
    for number in (1, 2):
        kata = find_kata(str(number))
        learner.workspace.tests(kata).write_text(
            f"import shared\nfrom kata import {kata.entry}\n"
            f"def test_it():\n    import kata\n    assert kata.{kata.entry} is {kata.entry}\n"
        )
    status, shown = python("-m", "pytest", *root.glob("k0[12]*/test_kata.py"), cwd=cwd)
    assert (status, "2 passed" in shown) == (0, True), shown


def test_plain_pytest_runs_our_properties(learner):
    status, shown = python("-m", "pytest", "test_properties.py", cwd=learner.file(1).parent)
    assert status == 1 and "episodes_are_cut_to_60_characters" in shown
    for number in (1, 13, 14):
        learner.solve(number)
    folders = [learner.file(number).parent for number in (1, 13, 14)]
    status, shown = python("-m", "pytest", *folders)
    assert status == 0, shown


def test_under_plain_pytest_a_test_writes_only_temporary_files(learner, tmp_path):
    learner.workspace.tests(find_kata("1")).write_text(
        "import os\n"
        "def test_fine(tmp_path):\n    (tmp_path / 'a').write_text('a')\n"
        f"def test_careless():\n    os.remove({str(learner.file(2))!r})\n"
    )
    base = ["--basetemp", tmp_path / "base"]  # The usual one has this workspace in it.
    _, shown = python("-m", "pytest", *base, "test_kata.py", cwd=learner.file(1).parent)
    assert "1 failed, 1 passed" in shown and learner.file(2).exists()


@pytest.mark.parametrize("number", [1, 14])
def test_a_solution_can_import_from_the_workspaces_root(learner, number):
    shutil.copy(find_kata(str(number)).reference, learner.workspace.root / "shared.py")
    learner.file(number).write_text("from shared import *")
    assert learner.kata("check", number).status == 0
    assert learner.row(number) == (True, 1, 100)


@pytest.mark.parametrize("module", ["memory_reference.rotating_episodes", "helper"])
def test_importing_the_reference_earns_nothing(learner, module):
    (learner.workspace.root / "helper.py").write_text(
        "from memory_reference.rotating_episodes import *"
    )
    learner.file(1).write_text(f"from {module} import EpisodeLog")
    assert "imports the reference" in learner.kata("check", 1).out
    assert learner.row(1) == (False, 1, 0)


@pytest.mark.parametrize("stop", ["breakpoint()", "import pdb; pdb.set_trace()"])
def test_a_check_passes_a_breakpoint_and_the_script_stops_there(learner, stop):
    line = '        self.episodes.append("Q: " + question)'
    learner.file(1).write_text(learner.file(1).read_text().replace(line, f"        {stop}\n{line}"))
    report = learner.kata("check", 1, "--json").json
    assert report["properties"][0]["verdict"] == "pass" and "breakpoint()" in report["notes"][0]
    assert "breakpoint() was passed over" in learner.kata("check", 1).out
    _, shown = python(script_for(learner, 1), typed="p len(question) * 1000\n")
    assert "(Pdb) 61000" in shown or "(Pdb) 70000" in shown, shown


@pytest.mark.parametrize("number", [1, 2, 3, 4, 5, 6, 7, 10, 14, 15, 16, 17, 18])
def test_a_starters_script_shows_its_failure_and_runs_on_the_reference(learner, number):
    script = script_for(learner, number)
    status, shown = python(script)
    assert status == 1 or "cannot judge what failed here" in shown
    assert "NameError" not in shown and "SyntaxError" not in shown
    learner.solve(number)
    status, shown = python(script)
    assert status == 0, shown


def test_a_script_replays_a_race_between_processes(learner):
    plant(learner, 17, "thread_lock_only.py")
    status, shown = python(script_for(learner, 17))
    assert status == 1 and "process A" in shown and "No order of the calls explains" in shown


def test_a_script_shows_an_answer_that_it_cannot_judge(learner):
    plant(learner, 15, "cuts_between_call_and_result.py")
    assert "[{'role': 'tool'" in python(script_for(learner, 15))[1]


def test_a_script_can_expect_hundreds_of_the_stores_own_ids(learner):
    source = find_kata("16").reference.read_text()
    learner.file(16).write_text(source.replace("nlargest(limit,", "nlargest(min(limit, 200),"))
    assert "AssertionError" in python(script_for(learner, 16))[1]


def test_a_script_repeats_a_change_to_a_result(learner):
    plant(learner, 1, "hands_out_its_cache.py")
    status, shown = python(script_for(learner, 1))
    assert status == 1 and "scribbled" in shown


def test_a_crash_leaves_its_directory(learner):
    status, shown = python(script := script_for(learner, 8))
    assert status == 1 and "JSONDecodeError" in shown
    assert (script.parent / "debug_1_files/crashed/state.json").read_bytes() == b""


def test_a_failure_that_needs_two_crashes_is_found_again(learner):
    plant(learner, 9, "repairs_in_place.py")
    _, shown = python(script_for(learner, 9))
    assert "Your code calls execute(" in shown


def test_a_script_is_guarded_and_replaces_no_other(learner, tmp_path):
    precious = tmp_path / "precious"
    precious.write_text("mine")
    line = "        self.capacity = capacity"
    careless = f"{line}; import os; os.remove({str(precious)!r})"
    learner.file(1).write_text(learner.file(1).read_text().replace(line, careless))
    learner.file(1).with_name("debug_1.py").write_text("mine")
    script = script_for(learner, 1)
    assert "WriteBlocked" in python(script)[1]
    assert (script.name, precious.read_text()) == ("debug_2.py", "mine")


def test_there_is_no_script_without_a_failure(learner):
    learner.solve(1)
    assert learner.kata("debug", 1).status == 1
    assert learner.kata("debug", 13).status == 2
    assert not [*Path().rglob("debug_*")]


def test_the_hint_for_an_error_is_about_that_error(learner):
    learner.file(8).write_text(learner.file(8).read_text().replace(' / "state.json"', ""))
    shown = learner.kata("hint", 8, "--yes").out
    assert "IsADirectoryError" in shown and "needs a file" in shown
    assert next(iter(find_kata("8").hints.values()))[:30] not in shown


@pytest.mark.parametrize("error", ["asyncio.CancelledError", "GeneratorExit", "BaseException"])
def test_any_error_is_shown_as_one(learner, error):
    line = "        self.capacity = capacity"
    raising = f"        import asyncio; raise {error}"
    learner.file(1).write_text(learner.file(1).read_text().replace(line, raising))
    first = learner.kata("check", 1, "--json").json["properties"][0]
    assert (first["verdict"], first["raised"]) == ("fail", error.removeprefix("asyncio."))
    assert "ended the process" not in first["detail"]
