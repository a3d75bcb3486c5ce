"""Syncs the manifest and not the artifacts that it names."""

from memory_reference import large_artifacts as reference

CAUGHT_BY = "crash_at_any_point_keeps_state_consistent"


class Workspace(reference.Workspace):
    def _store(self, name: str, content: bytes) -> str:
        path = self._directory / self._file_name(name, content)
        if not path.exists():
            path.with_suffix(".tmp").write_bytes(content)
            path.with_suffix(".tmp").replace(path)
        return path.name
