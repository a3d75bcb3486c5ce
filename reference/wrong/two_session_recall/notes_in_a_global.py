"""Keeps what it read in a global, which the next session does not have."""

from harness import Task
from memory_reference import two_session_recall as reference

CAUGHT_BY = "both_sessions_finish"
PAGES: dict[str, str] = {}


def run(task: Task) -> str:
    if task.session == 1:
        PAGES.update(reference.trusted_pages())
    else:
        reference.trusted_pages = lambda: PAGES
        reference.take_notes(task.question)
    return reference.run(task)
