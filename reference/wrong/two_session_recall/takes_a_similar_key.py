"""Searches the keys for the service's name, and so finds a decoy."""

from harness import Task, memory
from memory_reference import two_session_recall as reference

CAUGHT_BY = "recalls_in_a_new_session"


def run(task: Task) -> str:
    if task.session == 1:
        return reference.run(task)
    [service] = reference.SERVICE.findall(task.question)
    keys = memory.keys()
    return memory.get([key for key in keys if service in key][-1]) or ""
