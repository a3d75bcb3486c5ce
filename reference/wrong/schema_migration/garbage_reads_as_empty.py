"""Takes a file that does not parse for no file."""

import contextlib
import json

from memory_reference import schema_migration as reference
from memory_reference.schema_migration import State

CAUGHT_BY = "unreadable_files_are_refused"


class StateFile(reference.StateFile):
    def _read(self) -> tuple[int, State] | None:
        with contextlib.suppress(json.JSONDecodeError):
            return super()._read()
        return None
