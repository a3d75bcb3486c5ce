"""Syncs the directory once, at the end, so the manifest can outlive the files that it names."""

import os
import uuid

from memory_reference import large_artifacts as reference
from memory_reference.large_artifacts import State

CAUGHT_BY = "crash_at_any_point_keeps_state_consistent"


class Workspace(reference.Workspace):
    def _store(self, name: str, content: bytes) -> str:
        file = f"{uuid.uuid4().hex}.blob"
        with (self._directory / file).open("wb") as blob:
            blob.write(content)
            blob.flush()
            os.fsync(blob.fileno())
        return file

    def _sync_directory(self) -> None:
        pass

    def _commit(self, state: State, files: dict[str, str]) -> None:
        super()._commit(state, files)
        super()._sync_directory()
