"""Deletes a dropped artifact's file, though another name has the same content."""

from memory_reference import large_artifacts as reference
from memory_reference.large_artifacts import Attachments, State

CAUGHT_BY = "artifacts_stay_until_replaced_or_removed"


class Workspace(reference.Workspace):
    def save(self, state: State, attach: Attachments | None = None) -> None:
        before = self._files()
        super().save(state, attach)
        for name, file in before.items():
            if self._files().get(name) != file:
                (self._directory / file).unlink(missing_ok=True)
