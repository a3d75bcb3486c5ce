"""Names each manifest by the time, and takes the highest for the latest, though times can tie."""

import json
import time
import zlib
from typing import Any

from memory_reference import large_artifacts as reference
from memory_reference.large_artifacts import State

CAUGHT_BY = "saves_at_one_instant_keep_their_order"


class Workspace(reference.Workspace):
    def _commit(self, state: State, files: dict[str, str]) -> None:
        digest = zlib.crc32(json.dumps([state, files]).encode())
        self._manifest = self._directory / f"{time.time_ns()}-{digest:08x}.json"
        super()._commit(state, files)
        for path in sorted(self._directory.glob("*.json"))[:-1]:
            path.unlink()

    def _read_manifest(self) -> Any:
        self._manifest = max(self._directory.glob("*.json"), default=self._manifest)
        return super()._read_manifest()
