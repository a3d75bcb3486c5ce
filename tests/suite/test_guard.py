"""The checker never damages a learner's files. Each target is a decoy in a temporary folder."""

import shutil
import subprocess
import sys
import tempfile

import pytest

from memory_properties import reset
from memory_properties._isolation.guard import WriteBlocked, WritePolicy
from memory_reference.reset import SessionMemory

ESCAPES = [
    "open(decoy / 'notes', 'w')",
    "open(decoy / 'new', 'a')",
    "os.open(decoy / 'notes', os.O_RDWR | os.O_TRUNC)",
    "(decoy / 'notes').unlink()",
    "shutil.rmtree(decoy, ignore_errors=True)",
    "os.truncate(decoy / 'notes', 0)",
    "os.replace(decoy / 'notes', own / 'stolen')",
    "(own / 'x').touch(); os.replace(own / 'x', decoy / 'notes')",
    "os.link(decoy / 'notes', own / 'link')",
    "(own / 'link').symlink_to(decoy / 'notes'); (own / 'link').write_text('')",
    "(own / 'link').symlink_to(decoy); (own / 'link' / 'notes').unlink()",
    "(own / '..' / 'decoy' / 'notes').write_text('')",
    "os.unlink('notes', dir_fd=os.open(decoy, os.O_RDONLY))",
    "os.chmod(decoy / 'notes', 0)",
    "(decoy / 'a' / 'b').mkdir(parents=True)",
    "sqlite3.connect(decoy / 'notes')",
    "sqlite3.connect(f'file:{decoy}/notes?mode=rwc', uri=True)",
    "sqlite3.connect(f'file://localhost{decoy}/notes', uri=True)",
    "sqlite3.connect(f'file:{decoy}/notes%00.txt', uri=True)",
    "sqlite3.connect(f'file:{decoy}/notes#?mode=ro', uri=True)",
]
IMPORTS = "import os, pathlib, shutil, sqlite3, subprocess, tempfile"


@pytest.fixture
def decoy(tmp_path):
    folder = tmp_path / "decoy"
    folder.mkdir()
    (folder / "notes").write_text("precious")
    mode = (folder / "notes").stat().st_mode
    yield folder
    assert [path.name for path in folder.iterdir()] == ["notes"]
    assert (folder / "notes").read_text() == "precious"
    assert (folder / "notes").stat().st_mode == mode


@pytest.mark.parametrize("escape", ESCAPES)
def test_the_hook_refuses_and_records(escape, decoy, tmp_path):
    own = tmp_path / "own"
    own.mkdir()
    with WritePolicy([own]) as policy, pytest.raises(WriteBlocked):
        exec(f"{IMPORTS}; {escape}", {"decoy": decoy, "own": own})
    assert str(decoy) in policy.refused[0]


@pytest.mark.parametrize(
    "harmless",
    [
        "open(os.devnull, 'w').close()",
        "(decoy / 'notes').read_text()",
        "decoy.mkdir(parents=True, exist_ok=True)",
        "sqlite3.connect(':memory:').close()",
        "sqlite3.connect('file::memory:?cache=shared', uri=True).close()",
        "sqlite3.connect('file:/scratch?vfs=memdb', uri=True).close()",
        "sqlite3.connect(f'file://localhost{own}/db', uri=True).close()",
        "sqlite3.connect((own / 'a b').as_uri() + '#/../../x', uri=True).close()",
        "sqlite3.connect(f'file:{decoy}/notes?immutable=1', uri=True).close()",
        "(own / 'link').symlink_to(decoy); (own / 'link').unlink()",
        "(own / 'a' / 'b').mkdir(parents=True); shutil.rmtree(own); own.mkdir()",
        "fd = os.open(own, 0); os.close(os.open('x', os.O_CREAT, dir_fd=fd)); os.close(fd)",
    ],
)
def test_the_hook_lets_harmless_things_through(harmless, decoy, tmp_path):
    own = tmp_path / "own"
    own.mkdir()
    with WritePolicy([own]) as policy:
        exec(f"{IMPORTS}; {harmless}", {"decoy": decoy, "own": own})
    assert policy.refused == []


def resetting(body):
    return f"""
    {IMPORTS}
    class SessionMemory(SessionMemory):
        def reset(self):
            super().reset()
            try:
                {body}
            except:
                pass
    """


def test_a_swallowed_attempt_fails_with_its_line_and_path(check, decoy):
    report = check("reset", resetting(f"shutil.rmtree({str(decoy)!r})"))
    assert list(report["failed"]) == ["stays_inside_its_directory"]
    detail = report["failed"]["stays_inside_its_directory"]
    assert "solution.py, line" in detail
    assert f"tried to remove {str(decoy)!r}" in detail


def test_the_guard_is_up_before_the_file_loads(check, decoy):
    report = check("reset", f"import shutil; shutil.rmtree({str(decoy)!r})")
    assert list(report["failed"]) == ["stays_inside_its_directory"]


@pytest.mark.parametrize("place", ["pathlib.Path.home()", "pathlib.Path.cwd()"])
def test_home_and_the_working_directory_are_not_the_learners(check, place, tmp_path, monkeypatch):
    monkeypatch.setenv("HOME", str(tmp_path))
    report = check("reset", resetting(f"({place} / 'litter').touch()"))
    assert "litter" in report["failed"]["stays_inside_its_directory"]
    assert not (tmp_path / "litter").exists()


def test_landlock_stops_what_the_hook_cannot_see(check, decoy):
    probe = "from memory_properties._isolation.landlock import *; exit(not confine_writes([]))"
    if subprocess.run([sys.executable, "-c", probe]).returncode:
        pytest.skip("needs a Linux kernel with Landlock")
    attach = f"sqlite3.connect('').executescript(\"ATTACH '{decoy}/db' AS d; CREATE TABLE d.t(x)\")"
    body = f"subprocess.run(['rm', '-f', '{decoy}/notes']); {attach}"
    assert check("reset", resetting(body))["properties"][0]["verdict"] == "pass"


def test_a_teams_process_is_guarded_during_calls_and_only_then(decoy, tmp_path):
    class Careless(SessionMemory):
        def reset(self):
            shutil.rmtree(decoy)

    report = reset.check(Careless, profile="quick")
    assert [result.name for result in report.failures] == ["stays_inside_its_directory"]
    (tmp_path / "afterwards").write_text("allowed")


def test_temporary_files_that_are_cleared_away_are_fine():
    class Tidy(SessionMemory):
        def reset(self):
            with (
                tempfile.NamedTemporaryFile(),
                tempfile.TemporaryDirectory(dir=self._path.parents[1]),
            ):
                super().reset()

    assert reset.check(Tidy, profile="quick").verdict == "pass"
