"""Files three facts under one key, so each replaces the last."""

from harness import Task
from memory_reference import two_session_recall as reference

CAUGHT_BY = "recalls_in_a_new_session"


def run(task: Task) -> str:
    reference.key = lambda topic, service: service
    return reference.run(task)
