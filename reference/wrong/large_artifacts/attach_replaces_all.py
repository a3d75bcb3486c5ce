"""Drops the artifacts that a new attachment does not mention."""

from memory_reference import large_artifacts as reference
from memory_reference.large_artifacts import Attachments, State

CAUGHT_BY = "artifacts_stay_until_replaced_or_removed"


class Workspace(reference.Workspace):
    def save(self, state: State, attach: Attachments | None = None) -> None:
        super().save(state, attach and {**dict.fromkeys(self.names()), **attach})
