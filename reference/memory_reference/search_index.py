"""Kata 16: one record holds a memory's text and its vector, so neither can outlive the other."""

import heapq
import json
import operator
import uuid
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any

Tags = dict[str, str | int | bool]


class SearchableMemory:
    def __init__(self, directory: Path, embed: Callable[[str], list[float]]) -> None:
        self._path = directory / "memories.jsonl"
        self._embed = embed
        self._memories: dict[str, dict[str, Any]] = {}
        with suppress(FileNotFoundError):
            for line in self._path.read_bytes().splitlines():
                memory = json.loads(line)
                self._memories[memory["id"]] = memory

    def add(self, owner: str, text: str, tags: Tags) -> str:
        id = uuid.uuid4().hex  # A count, or the highest id plus one, comes round again.
        # The tags have a dict of their own, or one called "owner" would decide who that is.
        self._memories[id] = {"id": id, "owner": owner, "tags": dict(tags), **self._content(text)}
        with self._path.open("a", encoding="utf-8") as file:
            file.write(json.dumps(self._memories[id]) + "\n")
        return id

    def update(self, id: str, text: str) -> None:
        self._memories[id].update(self._content(text))
        self._rewrite()

    def delete(self, id: str) -> None:
        self._memories.pop(id, None)
        self._rewrite()

    def forget(self, owner: str) -> None:
        self._memories = {id: it for id, it in self._memories.items() if it["owner"] != owner}
        self._rewrite()

    def search(
        self, owner: str, query: str, limit: int, where: Tags | None = None
    ) -> list[tuple[str, str]]:
        if limit < 0:
            raise ValueError(f"limit must not be negative, got {limit}")
        wanted = self._embed(query)

        def similarity(memory: dict[str, Any]) -> float:
            return float(sum(map(operator.mul, wanted, memory["vector"])))

        # Filter first. The best of all memories may hold none of this owner's.
        own = (it for it in self._memories.values() if it["owner"] == owner)
        matches = (it for it in own if self._holds(it["tags"], where or {}))
        return [(it["id"], it["text"]) for it in heapq.nlargest(limit, matches, key=similarity)]

    def _content(self, text: str) -> dict[str, Any]:
        # This comes before any change, since `embed` may raise.
        return {"text": text, "vector": self._embed(text)}

    def _rewrite(self) -> None:
        # A line that says "deleted" would hide the text and the vector, and erase neither. The
        # price is that each erasure, like each search, takes longer as the memories grow.
        lines = (json.dumps(memory) + "\n" for memory in self._memories.values())
        self._path.write_text("".join(lines), encoding="utf-8")

    def _holds(self, tags: Tags, where: Tags) -> bool:
        # To Python, True == 1. Their reprs differ.
        return all(repr(tags.get(name)) == repr(value) for name, value in where.items())
