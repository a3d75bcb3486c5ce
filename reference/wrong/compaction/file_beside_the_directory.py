"""Keeps a backup next to its directory."""

from memory_reference import compaction as reference

CAUGHT_BY = "stays_inside_its_directory"


class History(reference.History):
    def _save(self, items: list[str]) -> None:
        super()._save(items)
        self._path.parent.with_suffix(".bak").write_bytes(self._path.read_bytes())
