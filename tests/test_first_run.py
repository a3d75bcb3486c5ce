"""The main job, for each kind of user. `nox -s package` also runs this file against the wheel."""

import json
import shutil
import subprocess
import sys
import sysconfig
from pathlib import Path

from memory_dojo.catalog import LESSON_FILES, all_katas
from memory_reference import rotating_episodes

TEAM = """
from memory_properties import rotating_episodes
from memory_reference.rotating_episodes import EpisodeLog

TestLog = rotating_episodes.tests(EpisodeLog)
"""


def run(folder, *command):
    return subprocess.run(command, cwd=folder, capture_output=True, encoding="utf-8", timeout=120)


def test_a_learner_sees_a_counterexample_fixes_the_file_and_passes(tmp_path, monkeypatch):
    monkeypatch.setenv("MEMORY_KATAS_PROGRESS_DB", str(tmp_path / "progress.db"))
    monkeypatch.setenv("PYTHONUTF8", "1")
    kata = Path(sysconfig.get_path("scripts"), "kata")

    first = run(tmp_path, kata)
    assert first.returncode == 0
    assert "expected" in first.stdout
    assert "Again: kata check rotating_episodes --seed" in first.stdout
    assert run(tmp_path, kata, "check", "1").returncode == 1

    shutil.copy(rotating_episodes.__file__, tmp_path / "workspace/k01_rotating_episodes/kata.py")
    fixed = run(tmp_path / "workspace", kata, "check", "rotating-episodes", "--json")
    assert (fixed.returncode, json.loads(fixed.stdout)["verdict"]) == (0, "pass")
    assert "preference_overwrite" in run(tmp_path, kata).stdout


def test_a_team_gets_a_report_from_pytest(tmp_path):
    (tmp_path / "test_team.py").write_text(TEAM)
    flags = ["--memory-profile", "quick", "--memory-report", "report.html"]
    assert run(tmp_path, sys.executable, "-m", "pytest", *flags).returncode == 0
    assert "keeps_episodes_in_order" in (tmp_path / "report.html").read_text(encoding="utf-8")


def test_every_kata_is_installed_whole():
    katas = all_katas()
    assert [kata.number for kata in katas] == list(range(1, len(katas) + 1))
    for kata in katas:
        files = [kata.starter, kata.reference, *(kata.folder / name for name in LESSON_FILES)]
        assert [file for file in files if not file.is_file()] == []


def test_a_learners_tests_are_judged(tmp_path, monkeypatch):
    monkeypatch.setenv("MEMORY_KATAS_PROGRESS_DB", str(tmp_path / "progress.db"))
    monkeypatch.setenv("PYTHONUTF8", "1")
    kata = Path(sysconfig.get_path("scripts"), "kata")
    assert "Exercise p1" in run(tmp_path, kata, "track").stdout
    found = json.loads(run(tmp_path, kata, "catch", "2", "--json").stdout)
    assert (found["caught"], found["false_alarms"]) == (["falsy_reads_as_unset"], [])
    assert (
        run(tmp_path / "workspace", sys.executable, "-m", "pytest", "-k", "no_fact").returncode == 0
    )
