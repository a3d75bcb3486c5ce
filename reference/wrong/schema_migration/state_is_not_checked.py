"""Checks the version, and trusts whatever stands under "state"."""

from typing import Any

from memory_reference import schema_migration as reference
from memory_reference.schema_migration import State

CAUGHT_BY = "unreadable_files_are_refused"


class StateFile(reference.StateFile):
    def _unwrap(self, document: Any) -> tuple[int, State]:
        version, _ = super()._unwrap({**document, "state": {}} if type(document) is dict else None)
        return version, document.get("state", {})
