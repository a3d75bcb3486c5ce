"""Syncs the directory only if it creates the log, though its creator may have been killed first."""

from memory_reference import event_log as reference

CAUGHT_BY = "acknowledged_events_survive"


class EventLog(reference.EventLog):
    def _repair(self) -> None:
        is_new = not self._log.exists()
        self._write(self._log, self._end, b"")
        if is_new:
            self._sync_directory()
