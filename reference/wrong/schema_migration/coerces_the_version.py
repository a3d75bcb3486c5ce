"""Turns "3" and 3.0 into 3 instead of refusing them."""

from typing import Any

from memory_reference import schema_migration as reference
from memory_reference.schema_migration import State

CAUGHT_BY = "unreadable_files_are_refused"


class StateFile(reference.StateFile):
    def _unwrap(self, document: Any) -> tuple[int, State]:
        if isinstance(document, dict) and type(document.get("schema_version")) in (str, float):
            document["schema_version"] = int(document["schema_version"])
        return super()._unwrap(document)
