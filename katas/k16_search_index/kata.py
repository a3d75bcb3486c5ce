"""Kata 16: memories that are found by similarity, and really deleted. The task is in README.md."""

import json
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any

Tags = dict[str, str | int | bool]


class SearchableMemory:
    def __init__(self, directory: Path, embed: Callable[[str], list[float]]) -> None:
        self.path = directory / "memories.json"
        self.embed = embed
        self.memories: dict[str, dict[str, Any]] = {}
        self.index: dict[str, list[float]] = {}
        with suppress(FileNotFoundError):
            self.memories, self.index = json.loads(self.path.read_text(encoding="utf-8"))

    def add(self, owner: str, text: str, tags: Tags) -> str:
        """Store a new memory, and give its id."""
        id = str(len(self.memories))
        self.memories[id] = {"owner": owner, "text": text, **tags}
        self.index[id] = self.embed(text)
        self.save()
        return id

    def update(self, id: str, text: str) -> None:
        """Replace the text of a memory."""
        self.memories[id]["text"] = text
        self.save()

    def delete(self, id: str) -> None:
        """Remove one memory."""
        self.memories.pop(id, None)
        self.save()

    def forget(self, owner: str) -> None:
        """Remove all of an owner's memories."""
        self.memories = {id: it for id, it in self.memories.items() if it["owner"] != owner}
        self.save()

    def search(
        self, owner: str, query: str, limit: int, where: Tags | None = None
    ) -> list[tuple[str, str]]:
        """Give the id and text of the owner's most similar memories, the best first."""
        wanted = self.embed(query)

        def similarity(id: str) -> float:
            return sum(a * b for a, b in zip(wanted, self.index[id], strict=True))

        best = sorted(self.memories, key=similarity, reverse=True)[:limit]
        conditions = {"owner": owner, **(where or {})}
        return [
            (id, self.memories[id]["text"])
            for id in best
            if all(self.memories[id][name] == value for name, value in conditions.items())
        ]

    def save(self) -> None:
        self.path.write_text(json.dumps([self.memories, self.index]), encoding="utf-8")
