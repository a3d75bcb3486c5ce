"""Refuses an unreadable file but moves it aside, so the next start finds nothing."""

from memory_reference import schema_migration as reference
from memory_reference.schema_migration import State

CAUGHT_BY = "unreadable_files_are_refused"


class StateFile(reference.StateFile):
    def _read(self) -> tuple[int, State] | None:
        try:
            return super()._read()
        except ValueError:
            self._path.replace(self._path.with_suffix(".bad"))
            raise
