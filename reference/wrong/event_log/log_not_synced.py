"""Syncs its snapshots and not its log, so a snapshot can be ahead of the events."""

from pathlib import Path

from memory_reference import event_log as reference

CAUGHT_BY = "crash_at_any_point_keeps_state_consistent"


class EventLog(reference.EventLog):
    def _write(self, path: Path, start: int, data: bytes) -> None:
        if path == self._log and data:
            with path.open("ab") as file:
                file.write(data)
        else:
            super()._write(path, start, data)
