"""Syncs the directory once, at the end, so the manifest can outlive the files that it names."""

from memory_reference import large_artifacts as reference
from memory_reference.large_artifacts import State

CAUGHT_BY = "crash_at_any_point_keeps_state_consistent"


class Workspace(reference.Workspace):
    def _sync_directory(self) -> None:
        pass

    def _commit(self, state: State, files: dict[str, str]) -> None:
        super()._commit(state, files)
        super()._sync_directory()
