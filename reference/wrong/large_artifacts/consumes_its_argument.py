"""Takes the removals out of the caller's own mapping."""

from memory_reference import large_artifacts as reference
from memory_reference.large_artifacts import Attachments, State

CAUGHT_BY = "values_are_copied"


class Workspace(reference.Workspace):
    def save(self, state: State, attach: Attachments | None = None) -> None:
        super().save(state, attach)
        if isinstance(attach, dict):
            for name in [name for name, content in attach.items() if content is None]:
                del attach[name]
