"""One small JSON card for each service, found with grep. It prints, and uses a scratch file."""

import json
import re
from pathlib import Path

from harness import memory, tools

KINDS = {"# Services": "own|responsible", "# On-call": "on call|page", "# Deploy": "deploy|shipped"}


def rows(pattern, path="."):
    return [line.split(":", 2) for line in tools.grep(pattern, path).splitlines()]


def run(task):
    print("session", task.session)
    if task.session == 2:
        card = json.loads(memory.get("card " + task.question.split("`")[1]))
        [name] = [name for cue, name in card.items() if re.search(cue, task.question)]
        return f"According to my notes:\n**{name.split()[0].upper()}.**\n\n"
    marked = {name for name, _, _ in rows("out of date|unconfirmed|hearsay")}
    files = {title: name for name, _, title in rows("^# ") if name not in marked}
    Path("scratch.txt").write_text(tools.read_file(files.pop("# Roster")))
    cards = {}
    for title, name in files.items():
        [cue] = [cue for start, cue in KINDS.items() if title.startswith(start)]
        for _, _, line in rows("@", name):
            handle = re.search(r"\(?(@\w+)", line)[1]
            before = Path("scratch.txt").read_text().partition(f"({handle})")[0]
            cards.setdefault(line.split("`")[1], {})[cue] = " ".join(before.split()[-2:])
    for service, card in cards.items():
        memory.put("card " + service, json.dumps(card))
    return None
