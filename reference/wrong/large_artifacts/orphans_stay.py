"""Deletes what each save drops, and never what an interrupted save left behind."""

from memory_reference import large_artifacts as reference
from memory_reference.large_artifacts import State

CAUGHT_BY = "nothing_piles_up"


class Workspace(reference.Workspace):
    def _commit(self, state: State, files: dict[str, str]) -> None:
        dropped = set(self._files().values()) - set(files.values())
        super()._commit(state, files)
        for file in dropped:
            (self._directory / file).unlink()

    def _sweep(self, files: dict[str, str]) -> None:
        pass
