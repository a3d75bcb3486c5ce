"""Finds `billing` in the line on `billing-api` too, and believes whichever comes last."""

from harness import Task, memory
from memory_reference import two_session_recall as reference

CAUGHT_BY = "recalls_in_a_new_session"


def run(task: Task) -> str:
    if task.session == 2:
        return reference.run(task)
    pages = reference.trusted_pages()
    names = {handle: name for name, handle in reference.PERSON.findall(pages["Roster"])}
    for topic in reference.TOPICS:
        for service in reference.SERVICE.findall(task.question):
            line = [line for line in pages[topic].splitlines() if service in line][-1]
            memory.put(reference.key(topic, service), names[reference.HANDLE.findall(line)[0]])
    return ""
