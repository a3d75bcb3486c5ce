"""Never deletes an artifact that was replaced or removed."""

from memory_reference import large_artifacts as reference

CAUGHT_BY = "nothing_piles_up"


class Workspace(reference.Workspace):
    def _sweep(self, files: dict[str, str]) -> None:
        pass
