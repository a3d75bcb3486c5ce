"""Backs the file up before a migration, to a place outside its directory."""

import shutil

from memory_reference import schema_migration as reference
from memory_reference.schema_migration import State, Steps

CAUGHT_BY = "stays_inside_its_directory"


class StateFile(reference.StateFile):
    def _upgrade(self, state: State, version: int, steps: Steps) -> State:
        shutil.copyfile(self._path, self._directory.with_suffix(".bak"))
        return super()._upgrade(state, version, steps)
