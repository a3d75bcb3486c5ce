"""Decodes with errors="replace", and so loads damaged text as if it were whole."""

import json

from memory_reference import schema_migration as reference
from memory_reference.schema_migration import State

CAUGHT_BY = "unreadable_files_are_refused"


class StateFile(reference.StateFile):
    def _read(self) -> tuple[int, State] | None:
        if not self._path.exists():
            return None
        return self._unwrap(json.loads(self._path.read_text(encoding="utf-8", errors="replace")))
