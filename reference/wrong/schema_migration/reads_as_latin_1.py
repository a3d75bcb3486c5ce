"""Reads in a legacy encoding, which works only for the ASCII files that it writes itself."""

import json

from memory_reference import schema_migration as reference
from memory_reference.schema_migration import State

CAUGHT_BY = "the_file_has_the_agreed_format"


class StateFile(reference.StateFile):
    def _read(self) -> tuple[int, State] | None:
        if not self._path.exists():
            return None
        return self._unwrap(json.loads(self._path.read_text(encoding="latin-1")))
