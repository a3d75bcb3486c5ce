"""Takes owners that differ only in case for one."""

from memory_reference import search_index as reference
from memory_reference.search_index import Tags

CAUGHT_BY = "owners_never_see_each_other"


class SearchableMemory(reference.SearchableMemory):
    def add(self, owner: str, text: str, tags: Tags) -> str:
        return super().add(owner.casefold(), text, tags)

    def forget(self, owner: str) -> None:
        super().forget(owner.casefold())

    def search(
        self, owner: str, query: str, limit: int, where: Tags | None = None
    ) -> list[tuple[str, str]]:
        return super().search(owner.casefold(), query, limit, where)
