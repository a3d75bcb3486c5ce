"""Writes the snapshot before the event that it covers."""

import copy

from memory_reference import event_log as reference
from memory_reference.event_log import Event

CAUGHT_BY = "crash_at_any_point_keeps_state_consistent"


class EventLog(reference.EventLog):
    def append(self, event: Event) -> None:
        start, line = self._end, self._encode(event)
        self._advance(self._apply(self._state, copy.deepcopy(event)), line)
        self._snapshot_if_due()
        self._write(self._log, start, line)
