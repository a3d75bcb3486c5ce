"""Takes an event equal to the last one for a retry, and drops it."""

from memory_reference import event_log as reference
from memory_reference.event_log import Event

CAUGHT_BY = "events_come_back_verbatim"


class EventLog(reference.EventLog):
    def append(self, event: Event) -> None:
        if self._lines(0)[-1:] != [self._encode(event)]:
            super().append(event)
