"""Kata 14: judge the sources while you have them, and file facts under keys you can rebuild."""

import re

from harness import Task, memory, tools

MARKS = ("out of date", "unconfirmed", "hearsay")
# The title of each page of facts, and the words with which a question asks for one of them.
TOPICS = {
    "Services": ("own", "responsible"),
    "On-call": ("on call", "page"),
    "Deploy notes": ("deploy", "shipped"),
}
SERVICE = re.compile(r"`([^`]+)`")
HANDLE = re.compile(r"@\w+")
PERSON = re.compile(r"(\w+ \w+) \((@\w+)\)")


def run(task: Task) -> str:
    if task.session == 1:
        take_notes(task.question)
        return ""
    return recall(task.question)


def take_notes(briefing: str) -> None:
    pages = trusted_pages()
    # Handles become names now. Tomorrow there is no roster to look them up in.
    names = {handle: name for name, handle in PERSON.findall(pages["Roster"])}
    wanted = SERVICE.findall(briefing)  # Keep what has a purpose, not all that can be seen.
    for topic in TOPICS:
        for line in pages[topic].splitlines():
            service, handle = SERVICE.search(line), HANDLE.search(line)
            if service and handle and service[1] in wanted:
                memory.put(key(topic, service[1]), names[handle[0]])


def trusted_pages() -> dict[str, str]:
    pages = {}
    for name in tools.list_dir().splitlines():
        # The whole file is read, since a mark may come last, and grep shows a line without it.
        # Once a fact is stored, nothing says any more where it came from.
        text = tools.read_file(name)
        if not any(mark in text.lower() for mark in MARKS):
            pages[text.splitlines()[0].removeprefix("# ")] = text
    return pages


def recall(question: str) -> str:
    [service] = SERVICE.findall(question)
    topic = next(it for it, words in TOPICS.items() if any(w in question.lower() for w in words))
    # One exact fetch. A search of the keys for something similar is how a decoy gets in.
    return memory.get(key(topic, service)) or ""


def key(topic: str, service: str) -> str:
    # Both sessions build keys here, from what the question will say, so they cannot disagree.
    return f"{topic}:{service}"
