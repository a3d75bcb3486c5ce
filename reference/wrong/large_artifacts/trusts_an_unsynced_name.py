"""Syncs the directory only for files that it wrote itself, not for one a killed process left."""

import os

from memory_reference import large_artifacts as reference
from memory_reference.large_artifacts import State

CAUGHT_BY = "crash_at_any_point_keeps_state_consistent"


class Workspace(reference.Workspace):
    def _store(self, name: str, content: bytes) -> str:
        path, draft = self._directory / self._file_name(name, content), self._directory / "new.blob"
        if not path.exists():
            with draft.open("wb") as file:
                file.write(content)
                file.flush()
                os.fsync(file.fileno())
            draft.replace(path)
            super()._sync_directory()
        return path.name

    def _sync_directory(self) -> None:
        pass

    def _commit(self, state: State, files: dict[str, str]) -> None:
        super()._commit(state, files)
        super()._sync_directory()
