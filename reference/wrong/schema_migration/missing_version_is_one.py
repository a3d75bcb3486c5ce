"""Guesses that a file without a version is at version 1."""

from typing import Any

from memory_reference import schema_migration as reference
from memory_reference.schema_migration import State

CAUGHT_BY = "unreadable_files_are_refused"


class StateFile(reference.StateFile):
    def _unwrap(self, document: Any) -> tuple[int, State]:
        if isinstance(document, dict):
            document.setdefault("schema_version", 1)
        return super()._unwrap(document)
