"""Answers load() with the caller's own dict, kept from the last save."""

from memory_reference import large_artifacts as reference
from memory_reference.large_artifacts import State

CAUGHT_BY = "values_are_copied"


class Workspace(reference.Workspace):
    _saved: State | None = None

    def _commit(self, state: State, files: dict[str, str]) -> None:
        super()._commit(state, files)
        self._saved = state

    def load(self) -> State | None:
        return self._saved or super().load()
