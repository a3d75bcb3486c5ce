"""Syncs the directory only for files that it wrote itself, not for one a killed process left."""

from memory_reference import large_artifacts as reference
from memory_reference.large_artifacts import State

CAUGHT_BY = "crash_at_any_point_keeps_state_consistent"


class Workspace(reference.Workspace):
    def _store(self, name: str, content: bytes) -> str:
        is_new = not (self._directory / self._file_name(name, content)).exists()
        file = super()._store(name, content)
        if is_new:
            super()._sync_directory()
        return file

    def _commit(self, state: State, files: dict[str, str]) -> None:
        super()._commit(state, files)
        super()._sync_directory()

    def _sync_directory(self) -> None:
        pass
