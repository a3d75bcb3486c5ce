"""Folds the case of names, as some file systems do."""

from memory_reference import large_artifacts as reference
from memory_reference.large_artifacts import Attachments, State

CAUGHT_BY = "every_name_is_its_own_artifact"


class Workspace(reference.Workspace):
    def save(self, state: State, attach: Attachments | None = None) -> None:
        known = {name.casefold(): name for name in self.names()}
        super().save(
            state,
            {known.get(name.casefold(), name): content for name, content in (attach or {}).items()},
        )
