"""Syncs every event, and never the directory entry of the file that holds them."""

from memory_reference import event_log as reference
from memory_reference.event_log import State

CAUGHT_BY = "acknowledged_events_survive"


class EventLog(reference.EventLog):
    def _sync_directory(self) -> None:
        pass

    def _read_snapshot(self) -> tuple[int, State]:
        return super()._read_snapshot() if self._log.exists() else (0, {})
