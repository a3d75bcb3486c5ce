"""Checks the version with isinstance, for which true is the integer 1."""

from typing import Any

from memory_reference import schema_migration as reference
from memory_reference.schema_migration import State

CAUGHT_BY = "unreadable_files_are_refused"


class StateFile(reference.StateFile):
    def _unwrap(self, document: Any) -> tuple[int, State]:
        if isinstance(document, dict) and isinstance(document.get("schema_version"), int):
            document["schema_version"] = int(document["schema_version"])
        return super()._unwrap(document)
