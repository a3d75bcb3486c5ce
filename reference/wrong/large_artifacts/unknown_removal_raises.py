"""Raises when asked to remove a name that it does not have."""

from memory_reference import large_artifacts as reference
from memory_reference.large_artifacts import Attachments, State

CAUGHT_BY = "artifacts_stay_until_replaced_or_removed"


class Workspace(reference.Workspace):
    def save(self, state: State, attach: Attachments | None = None) -> None:
        for name, content in (attach or {}).items():
            if content is None:
                self.read(name)
        super().save(state, attach)
