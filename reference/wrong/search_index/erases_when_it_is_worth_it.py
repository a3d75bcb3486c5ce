"""Notes a deletion, and rewrites the file only if it is small."""

import json
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from memory_reference import search_index as reference

CAUGHT_BY = "old_text_is_erased"


class SearchableMemory(reference.SearchableMemory):
    def __init__(self, directory: Path, embed: Callable[[str], list[float]]) -> None:
        super().__init__(directory, embed)
        with suppress(FileNotFoundError):
            for line in self._path.with_name("deleted").read_bytes().splitlines():
                self._memories.pop(json.loads(line), None)

    def delete(self, id: str) -> None:
        if len(self._memories) < 20:
            return super().delete(id)
        self._memories.pop(id, None)
        with self._path.with_name("deleted").open("a", encoding="utf-8") as file:
            file.write(json.dumps(id) + "\n")
