"""Logs an event, then takes it back if apply raises. A crash in between poisons the log."""

import copy

from memory_reference import event_log as reference
from memory_reference.event_log import Event

CAUGHT_BY = "crash_at_any_point_keeps_state_consistent"


class EventLog(reference.EventLog):
    def append(self, event: Event) -> None:
        line = self._encode(event)
        self._write(self._log, self._end, line)
        try:
            state = self._apply(self._state, copy.deepcopy(event))
        except Exception:
            self._write(self._log, self._end, b"")
            raise
        self._advance(state, line)
        self._snapshot_if_due()
