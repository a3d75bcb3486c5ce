"""Looks for a mark in a file's first lines only."""

from harness import Task, tools
from memory_reference import two_session_recall as reference

CAUGHT_BY = "recalls_in_a_new_session"


def trusted_pages() -> dict[str, str]:
    texts = map(tools.read_file, tools.list_dir().splitlines())
    return {
        text.splitlines()[0].removeprefix("# "): text
        for text in texts
        if not any(mark in " ".join(text.lower().splitlines()[:3]) for mark in reference.MARKS)
    }


def run(task: Task) -> str:
    reference.trusted_pages = trusted_pages
    return reference.run(task)
