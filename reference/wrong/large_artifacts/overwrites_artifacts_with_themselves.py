"""Writes each artifact over itself on every save. No byte changes, and all are written."""

from memory_reference import large_artifacts as reference
from memory_reference.large_artifacts import State

CAUGHT_BY = "checkpoints_stay_small"


class Workspace(reference.Workspace):
    def _commit(self, state: State, files: dict[str, str]) -> None:
        for file in files.values():
            with (self._directory / file).open("r+b") as blob:
                blob.write((self._directory / file).read_bytes())
        super()._commit(state, files)
