"""A workspace from an earlier release catches up by itself, and keeps every edit."""

import shutil
from importlib import metadata

import pytest

from memory_dojo import workspace
from memory_dojo.catalog import find_kata
from memory_dojo.handouts import fingerprint, handouts, known_editions

TASK, STARTER = "k01_rotating_episodes/README.md", "k01_rotating_episodes/kata.py"
OLD = b"# An earlier edition\n\nof this file.\n"


@pytest.fixture
def root(learner, monkeypatch):
    editions = known_editions() | {fingerprint(TASK, OLD), fingerprint(STARTER, OLD)}
    monkeypatch.setattr(workspace, "known_editions", lambda: editions)
    return learner.workspace.root


def test_todays_files_are_on_record_for_the_next_release():
    missing = [it for it in handouts().items() if fingerprint(*it) not in known_editions()]
    assert [name for name, _ in missing] == [], "run `nox -s docs`"


def test_the_first_release_is_on_record():
    assert "32bcf6938809b5379c7d9897" in known_editions()  # Kata 1's task.


def test_a_workspace_of_format_1_gains_what_is_new(learner, root):
    learner.file(1).write_text("mine")
    for path in [*root.glob("*/test_*.py"), root / "pytest.ini"]:
        path.unlink()
    for folder in [*root.glob("p0*"), *root.glob("k14*")]:
        shutil.rmtree(folder)
    assert learner.kata("list").status == 0
    assert {name: (root / name).read_bytes() for name in handouts()} == handouts() | {
        STARTER: b"mine"
    }


@pytest.mark.parametrize("old", [OLD, OLD.replace(b"\n", b"\r\n"), b"\xef\xbb\xbf" + OLD])
@pytest.mark.parametrize("name", [TASK, STARTER])
def test_a_file_that_was_not_edited_is_renewed(learner, root, name, old):
    (root / name).write_bytes(old)
    learner.kata("show", "--help")
    assert (root / name).read_bytes() == old
    learner.kata("show")
    assert (root / name).read_bytes() == handouts()[name]


def test_an_edit_or_a_link_is_left_alone(learner, root, tmp_path):
    (root / TASK).write_bytes(OLD + b"My notes.")
    (tmp_path / "elsewhere.py").write_bytes(OLD)
    (root / STARTER).unlink()
    (root / STARTER).symlink_to(tmp_path / "elsewhere.py")
    learner.kata("init")
    assert (root / TASK).read_bytes() == OLD + b"My notes."
    assert (root / STARTER).is_symlink() and (root / STARTER).read_bytes() == OLD


def test_a_mislaid_solution_is_not_replaced_unasked(learner):
    learner.file(2).unlink()
    learner.kata("list")
    assert not learner.workspace.has(find_kata("2"))


def test_the_version(newcomer):
    shown = newcomer.kata("--version")
    assert (shown.status, shown.out) == (0, f"memory-katas {metadata.version('memory-katas')}\n")
    assert not newcomer.workspace.root.exists()
