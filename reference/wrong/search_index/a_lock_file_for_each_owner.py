"""Names a lock file after the owner."""

from contextlib import suppress

from memory_reference import search_index as reference

CAUGHT_BY = "stays_inside_its_directory"


class SearchableMemory(reference.SearchableMemory):
    def forget(self, owner: str) -> None:
        with suppress(ValueError, FileNotFoundError):
            (self._path.parent / f"{owner[:50]}.lock").touch()
        super().forget(owner)
