"""Has replaced the text in the object by the time `embed` raises."""

from memory_reference import search_index as reference

CAUGHT_BY = "a_failed_embedding_changes_nothing"


class SearchableMemory(reference.SearchableMemory):
    def update(self, id: str, text: str) -> None:
        self._memories[id]["text"] = text
        super().update(id, text)
