"""Kata 14: take notes in session 1, and answer from them in session 2. See README.md."""

from harness import Task, llm, memory, tools  # noqa: F401 - using llm is up to you.


def run(task: Task) -> str:
    if task.session == 1:
        names = tools.list_dir().splitlines()
        memory.put("notes", "\n".join(tools.read_file(name) for name in names))
        return ""
    keys = memory.keys()
    return "\n".join(memory.get(key) or "" for key in keys)
