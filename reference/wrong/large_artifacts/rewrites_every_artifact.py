"""Keeps artifacts in files of their own, and writes them all again on each save."""

from memory_reference import large_artifacts as reference
from memory_reference.large_artifacts import State

CAUGHT_BY = "checkpoints_stay_small"


class Workspace(reference.Workspace):
    def _commit(self, state: State, files: dict[str, str]) -> None:
        for file in files.values():
            self._replace(self._directory / file, (self._directory / file).read_bytes())
        super()._commit(state, files)
