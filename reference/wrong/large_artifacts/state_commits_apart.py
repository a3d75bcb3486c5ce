"""Commits the artifacts, and then the state in a second step."""

from memory_reference import large_artifacts as reference
from memory_reference.large_artifacts import State

CAUGHT_BY = "crash_at_any_point_keeps_state_consistent"


class Workspace(reference.Workspace):
    def _commit(self, state: State, files: dict[str, str]) -> None:
        super()._commit(self._read_manifest()["state"], files)
        super()._commit(state, files)
