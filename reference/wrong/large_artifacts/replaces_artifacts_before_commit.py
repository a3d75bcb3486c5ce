"""Replaces each artifact atomically under a fixed name, so new content meets the old state."""

from memory_reference import large_artifacts as reference

CAUGHT_BY = "crash_at_any_point_keeps_state_consistent"


class Workspace(reference.Workspace):
    def _store(self, name: str, content: bytes) -> str:
        path = self._directory / self._file_name(name, name.encode())
        self._replace(path, content)
        return path.name
