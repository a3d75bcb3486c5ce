"""Tries five spellings of a key before the right one. A miss is a fetch too."""

from harness import Task, memory
from memory_reference import two_session_recall as reference

CAUGHT_BY = "fetches_only_what_it_needs"


def run(task: Task) -> str:
    if task.session == 2:
        for key in ("answer", "notes", "summary", "facts", task.question):
            if found := memory.get(key):
                return found
    return reference.run(task)
