"""Forgets the events that a snapshot covers."""

from memory_reference import event_log as reference
from memory_reference.event_log import Event

CAUGHT_BY = "events_come_back_verbatim"


class EventLog(reference.EventLog):
    def events(self) -> list[Event]:
        return [self._decode(line) for line in self._lines(self._read_snapshot()[0])]
