"""Renames a draft whose data may not have reached the disk."""

from memory_reference import schema_migration as reference

CAUGHT_BY = "crash_at_any_point_keeps_state_consistent"


class StateFile(reference.StateFile):
    def _replace(self, data: bytes) -> None:
        draft = self._path.with_suffix(".tmp")
        draft.write_bytes(data)
        draft.replace(self._path)
