"""Kept in memory and pickled on close; an erasure drops the file, and near ties are shuffled."""

import heapq
import pickle
import random
import uuid
from collections.abc import Callable
from pathlib import Path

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
        self.path = directory / "memories.pickle"
        self.memories: dict[str, tuple[str, Tags, str, list[float]]] = {}
        if self.path.exists():
            self.memories = pickle.loads(self.path.read_bytes())
        self.random = random.Random()

    def add(self, owner: str, text: str, tags: Tags) -> str:
        id = str(uuid.uuid4())
        self.memories[id] = (owner, dict(tags), text, list(self.embed(text)))
        return id

    def update(self, id: str, text: str) -> None:
        owner, tags, _, _ = self.memories[id]
        self.memories[id] = (owner, tags, text, list(self.embed(text)))
        self.path.unlink(missing_ok=True)

    def delete(self, id: str) -> None:
        self.memories.pop(id, None)
        self.path.unlink(missing_ok=True)

    def forget(self, owner: str) -> None:
        self.memories = {id: it for id, it in self.memories.items() if it[0] != owner}
        self.path.unlink(missing_ok=True)

    def search(
        self, owner: str, query: str, limit: int, where: Tags | None = None
    ) -> list[tuple[str, str]]:
        if limit < 0:
            raise ValueError("limit must not be negative")
        if limit == 0:
            return []
        wanted = self.embed(query)
        found = [
            (dot(wanted, vector) + self.random.uniform(0, 0.0009), id, text)
            for id, (holder, tags, text, vector) in self.memories.items()
            if holder == owner and matches(tags, where)
        ]
        return [(id, text) for _, id, text in heapq.nlargest(limit, found)]

    def close(self) -> None:
        self.path.write_bytes(pickle.dumps(self.memories))
