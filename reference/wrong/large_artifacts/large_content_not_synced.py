"""Has a faster way to write large content, which leaves out the sync."""

from pathlib import Path

from memory_reference import large_artifacts as reference

CAUGHT_BY = "acknowledged_saves_survive"


class Workspace(reference.Workspace):
    def _replace(self, path: Path, data: bytes) -> None:
        if len(data) <= 2**20:
            super()._replace(path, data)
            return
        draft = self._directory / "draft.tmp"
        draft.write_bytes(data)
        draft.replace(path)
