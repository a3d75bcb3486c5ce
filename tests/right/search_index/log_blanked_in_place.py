"""A log whose dead lines are overwritten with spaces, and whose offsets serve as ids."""

import json
from collections.abc import Callable
from pathlib import Path
from typing import Any

Tags = dict[str, str | int | bool]


def matches(tags: Tags, where: Tags | None) -> bool:
    return all(
        type(tags.get(name)) is type(value) and tags[name] == value
        for name, value in (where or {}).items()
    )


def dot(left: list[float], right: list[float]) -> float:
    return sum(a * b for a, b in zip(left, right, strict=True))


class SearchableMemory:
    def __init__(self, directory: Path, embed: Callable[[str], list[float]]) -> None:
        self.embed = embed
        self.path = directory / "memories.jsonl"
        self.path.touch()
        self.memories: dict[str, dict[str, Any]] = {}
        self.spans: dict[str, tuple[int, int]] = {}
        offset = 0
        for line in self.path.read_bytes().splitlines():
            if line.strip():
                self.index(line, offset)
            offset += len(line) + 1

    def add(self, owner: str, text: str, tags: Tags) -> str:
        vector = self.embed(text)
        id = f"at-{self.path.stat().st_size}"  # The log never shrinks, so no offset comes twice.
        self.append({"id": id, "owner": owner, "tags": tags, "text": text, "vector": vector})
        return id

    def update(self, id: str, text: str) -> None:
        memory = self.memories[id] | {"text": text, "vector": self.embed(text)}
        self.delete(id)
        self.append(memory)

    def delete(self, id: str) -> None:
        if id in self.memories:
            del self.memories[id]
            offset, length = self.spans.pop(id)
            with self.path.open("r+b") as log:
                log.seek(offset)
                log.write(b" " * length)

    def forget(self, owner: str) -> None:
        for id in [id for id, it in self.memories.items() if it["owner"] == owner]:
            self.delete(id)

    def search(
        self, owner: str, query: str, limit: int, where: Tags | None = None
    ) -> list[tuple[str, str]]:
        if limit < 0:
            raise ValueError("limit must not be negative")
        wanted = self.embed(query)
        owned = [it for it in self.memories.values() if it["owner"] == owner]
        found = [it for it in owned if matches(it["tags"], where)]
        found.sort(key=lambda it: -dot(wanted, it["vector"]))
        return [(it["id"], it["text"]) for it in found[:limit]]

    def append(self, memory: dict[str, Any]) -> None:
        line = json.dumps(memory).encode()
        with self.path.open("ab") as log:
            self.index(line, log.tell())
            log.write(line + b"\n")

    def index(self, line: bytes, offset: int) -> None:
        memory = json.loads(line)
        self.memories[memory["id"]] = memory
        self.spans[memory["id"]] = (offset, len(line))
