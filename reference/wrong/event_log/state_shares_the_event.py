"""Applies the caller's own event, parts of which then live on in the state."""

from memory_reference import event_log as reference
from memory_reference.event_log import Event

CAUGHT_BY = "values_are_copied"


class EventLog(reference.EventLog):
    def append(self, event: Event) -> None:
        state, line = self._apply(self._state, event), self._encode(event)
        self._write(self._log, self._end, line)
        self._advance(state, line)
        self._snapshot_if_due()
