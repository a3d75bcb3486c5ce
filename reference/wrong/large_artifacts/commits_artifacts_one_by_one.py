"""Commits once for each attachment, so a crash leaves only some of them."""

from memory_reference import large_artifacts as reference
from memory_reference.large_artifacts import Attachments, State

CAUGHT_BY = "crash_at_any_point_keeps_state_consistent"


class Workspace(reference.Workspace):
    def save(self, state: State, attach: Attachments | None = None) -> None:
        for name, content in (attach or {}).items():
            super().save(state, {name: content})
        super().save(state)
