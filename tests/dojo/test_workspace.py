"""`kata init`, `kata reset`, and finding the workspace."""

import shutil

import pytest

from memory_dojo.catalog import all_exercises, all_katas, find_kata
from memory_dojo.workspace import find_workspace


def test_init_copies_each_starter_and_task_and_no_answer(newcomer):
    assert newcomer.kata("init").status == 0
    for kata in [*all_katas(), *all_exercises()]:
        folder = newcomer.workspace.root / kata.folder.name
        copied = {path.name: path.read_bytes() for path in folder.iterdir()}
        copied.pop("test_properties.py", None)
        wanted = {
            kata.starter,
            kata.readme,
            kata.folder / "test_kata.py",
            *kata.folder.glob("kata.py"),
        }
        assert copied == {path.name: path.read_bytes() for path in wanted}


def test_init_restores_what_is_missing_and_overwrites_nothing(learner):
    learner.file(1).write_text("mine")
    learner.file(2).unlink()
    assert "Copied 1 file " in learner.kata("init").out
    assert learner.file(1).read_text() == "mine"
    assert learner.file(2).exists()
    assert "Nothing was changed" in learner.kata("init").out


def test_init_into_a_file_is_refused(newcomer, tmp_path):
    (tmp_path / "taken").write_text("mine")
    outcome = newcomer.kata("init", "taken")
    assert (outcome.status, (tmp_path / "taken").read_text()) == (2, "mine")
    assert "Cannot write taken" in outcome.err


@pytest.mark.parametrize("place", [".", "my katas", "my katas/k03_reset"])
def test_a_workspace_is_found_from_its_parent_and_from_inside(
    newcomer, tmp_path, monkeypatch, place
):
    newcomer.kata("init", "my katas")
    monkeypatch.chdir(place)
    assert find_workspace().root == tmp_path / "my katas"


def test_no_workspace_or_several_is_explained(newcomer):
    assert "kata init" in newcomer.kata("check", 1).err
    newcomer.kata("init", "one")
    newcomer.kata("init", "two")
    outcome = newcomer.kata("check", 1)
    assert outcome.status == 2
    assert "several workspaces here: one, two" in outcome.err


def test_reset_restores_the_starter_and_keeps_every_earlier_version(learner):
    versions = [b"first\r\n", b"second \xff"]
    for version in versions:
        learner.file(1).write_bytes(version)
        outcome = learner.kata("reset", 1)
        assert learner.file(1).read_bytes() == find_kata("1").starter.read_bytes()
    backups = sorted(learner.file(1).parent.glob("*.bak"))
    assert [backup.read_bytes() for backup in backups] == versions
    assert backups[-1].name in outcome.out


def test_reset_makes_no_backup_of_a_starter_or_of_nothing(learner):
    shutil.rmtree(learner.file(2).parent)
    for number in (1, 2):
        assert learner.kata("reset", number).status == 0
        assert learner.file(number).read_bytes() == find_kata(str(number)).starter.read_bytes()
    assert not list(learner.workspace.root.rglob("*.bak"))


def test_reset_does_not_write_through_a_link(learner, tmp_path):
    (tmp_path / "elsewhere.py").write_text("mine")
    learner.file(1).unlink()
    learner.file(1).symlink_to(tmp_path / "elsewhere.py")
    learner.kata("reset", 1)
    assert (tmp_path / "elsewhere.py").read_text() == "mine"
    assert not learner.file(1).is_symlink()
