"""Sweeps artifacts, but keeps a copy of every checkpoint."""

import shutil
import uuid

from memory_reference import large_artifacts as reference
from memory_reference.large_artifacts import State

CAUGHT_BY = "nothing_piles_up"


class Workspace(reference.Workspace):
    def _commit(self, state: State, files: dict[str, str]) -> None:
        super()._commit(state, files)
        shutil.copyfile(self._manifest, self._directory / f"{uuid.uuid4().hex}.old")
