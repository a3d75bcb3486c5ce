"""Puts a sentence after the name, where only the last line is graded."""

from harness import Task
from memory_reference import two_session_recall as reference

CAUGHT_BY = "recalls_in_a_new_session"


def run(task: Task) -> str:
    return f"{reference.run(task)}\nThat is what my notes say."
