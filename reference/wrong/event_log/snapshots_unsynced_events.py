"""Snapshots events that a killed process never synced, which a power loss can still take."""

from memory_reference import event_log as reference

CAUGHT_BY = "crash_at_any_point_keeps_state_consistent"


class EventLog(reference.EventLog):
    def _repair(self) -> None:
        if not self._log.exists() or self._log.stat().st_size > self._end:
            self._write(self._log, self._end, b"")
        self._sync_directory()
