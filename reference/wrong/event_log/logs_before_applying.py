"""Logs an event before applying it, so one that raises breaks every later replay."""

import copy

from memory_reference import event_log as reference
from memory_reference.event_log import Event

CAUGHT_BY = "rejected_events_are_not_logged"


class EventLog(reference.EventLog):
    def append(self, event: Event) -> None:
        line = self._encode(event)
        self._write(self._log, self._end, line)
        self._advance(self._apply(self._state, copy.deepcopy(event)), line)
        self._snapshot_if_due()
