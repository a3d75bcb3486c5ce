"""Makes the commit durable only when it has files to delete."""

import json

from memory_reference import large_artifacts as reference
from memory_reference.large_artifacts import State

CAUGHT_BY = "acknowledged_saves_survive"


class Workspace(reference.Workspace):
    def _commit(self, state: State, files: dict[str, str]) -> None:
        self._replace(self._manifest, json.dumps({"state": state, "files": files}).encode())
        if {path.name for path in self._directory.glob("*.blob")} - set(files.values()):
            self._sync_directory()
