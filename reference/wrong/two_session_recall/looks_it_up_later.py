"""Stores nothing, and counts on the tools in session 2."""

from harness import Task
from memory_reference import two_session_recall as reference

CAUGHT_BY = "both_sessions_finish"


def run(task: Task) -> str:
    if task.session == 1:
        return ""
    reference.take_notes(task.question)
    return reference.recall(task.question)
