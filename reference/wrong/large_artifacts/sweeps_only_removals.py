"""Deletes files when a name is removed, and not when its content is replaced."""

from memory_reference import large_artifacts as reference
from memory_reference.large_artifacts import Attachments, State

CAUGHT_BY = "nothing_piles_up"


class Workspace(reference.Workspace):
    _removing = False

    def save(self, state: State, attach: Attachments | None = None) -> None:
        self._removing = None in (attach or {}).values()
        super().save(state, attach)

    def _sweep(self, files: dict[str, str]) -> None:
        if self._removing:
            super()._sweep(files)
