"""Tests events for truth when reading, and so loses {}."""

from memory_reference import event_log as reference
from memory_reference.event_log import Event

CAUGHT_BY = "events_come_back_verbatim"


class EventLog(reference.EventLog):
    def events(self) -> list[Event]:
        return list(filter(None, super().events()))
