"""Discards a snapshot whose state is empty, and replays the whole log."""

from memory_reference import event_log as reference
from memory_reference.event_log import State

CAUGHT_BY = "reopening_replays_little"


class EventLog(reference.EventLog):
    def _read_snapshot(self) -> tuple[int, State]:
        end, state = super()._read_snapshot()
        return (end, state) if state else (0, {})
