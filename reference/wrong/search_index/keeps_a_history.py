"""Logs what each update has replaced."""

import json

from memory_reference import search_index as reference

CAUGHT_BY = "old_text_is_erased"


class SearchableMemory(reference.SearchableMemory):
    def update(self, id: str, text: str) -> None:
        old = self._memories[id]["text"]
        super().update(id, text)
        with self._path.with_name("history").open("a", encoding="utf-8") as file:
            file.write(json.dumps([id, old]) + "\n")
