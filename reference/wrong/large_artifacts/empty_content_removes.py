"""Takes empty content for a removal."""

from memory_reference import large_artifacts as reference
from memory_reference.large_artifacts import Attachments, State

CAUGHT_BY = "artifacts_stay_until_replaced_or_removed"


class Workspace(reference.Workspace):
    def save(self, state: State, attach: Attachments | None = None) -> None:
        super().save(state, {name: content or None for name, content in (attach or {}).items()})
