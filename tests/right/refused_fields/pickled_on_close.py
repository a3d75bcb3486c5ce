"""Cleans a deep copy in place without recursion, and writes a pickle only when it is closed."""

import copy
import pickle
import re
from collections.abc import Collection
from pathlib import Path
from typing import Any

PATTERNS = (
    re.compile(r"[A-Za-z0-9._+-]+@([A-Za-z0-9-]+\.)+[A-Za-z]{2,}"),
    re.compile(r"(?<![A-Za-z0-9_-])sk-[A-Za-z0-9_-]{20,}"),
)


class Notebook:
    def __init__(self, directory: Path, keep: Collection[str], refuse: Collection[str]) -> None:
        self.path = directory / "notes.pickle"
        self.keep = tuple(keep)
        self.refuse = [re.compile(re.escape(name), re.ASCII | re.IGNORECASE) for name in refuse]
        self.notes: list[dict[str, Any]] = []
        if self.path.exists():
            self.notes = pickle.loads(self.path.read_bytes())

    def save(self, record: dict[str, Any]) -> None:
        note = {name: value for name, value in record.items() if name in self.keep}
        pending: list[Any] = [note]
        while pending:
            node = pending.pop()
            for slot in list(node) if isinstance(node, dict) else range(len(node)):
                if isinstance(slot, str) and any(name.fullmatch(slot) for name in self.refuse):
                    del node[slot]
                elif isinstance(node[slot], str):
                    for pattern in PATTERNS:
                        node[slot] = pattern.sub("[refused]", node[slot])
                    node[slot] = node[slot][:60]
                elif isinstance(node[slot], dict | list):
                    node[slot] = node[slot].copy()
                    pending.append(node[slot])
        self.notes.append(note)

    def records(self) -> list[dict[str, Any]]:
        return copy.deepcopy(self.notes)

    def close(self) -> None:
        self.path.write_bytes(pickle.dumps(self.notes))
