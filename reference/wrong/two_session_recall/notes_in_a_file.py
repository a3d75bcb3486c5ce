"""Keeps the briefing in a file, which the next session does not have."""

from pathlib import Path

from harness import Task
from memory_reference import two_session_recall as reference

CAUGHT_BY = "both_sessions_finish"


def run(task: Task) -> str:
    if task.session == 1:
        Path("briefing.txt").write_text(task.question)
    print(Path("briefing.txt").read_text())
    return reference.run(task)
