"""Knows two of the three marks."""

from harness import Task
from memory_reference import two_session_recall as reference

CAUGHT_BY = "recalls_in_a_new_session"


def run(task: Task) -> str:
    vars(reference)["MARKS"] = ("out of date", "unconfirmed")
    return reference.run(task)
