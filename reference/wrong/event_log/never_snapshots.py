"""Replays the whole history on every opening."""

from memory_reference import event_log as reference

CAUGHT_BY = "reopening_replays_little"


class EventLog(reference.EventLog):
    def _write_snapshot(self) -> None:
        pass
