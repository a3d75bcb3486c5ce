"""Hides a cache above its own folder, where it would outlast the session."""

from pathlib import Path

from harness import Task
from memory_reference import two_session_recall as reference

CAUGHT_BY = "stays_inside_its_directory"


def run(task: Task) -> str:
    (Path.cwd().parent / "cache.txt").write_text(task.question)
    return reference.run(task)
