"""Creates its draft exclusively, so one left by a crash makes every later write fail."""

from memory_reference import schema_migration as reference

CAUGHT_BY = "crash_at_any_point_keeps_state_consistent"


class StateFile(reference.StateFile):
    def _replace(self, data: bytes) -> None:
        (self._directory / "state.json.tmp").touch(exist_ok=False)
        super()._replace(data)
