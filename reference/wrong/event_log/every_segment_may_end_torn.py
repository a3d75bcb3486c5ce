"""Reads its log in segments of 16 events, and takes a bad last line of any for a torn tail."""

from memory_reference import event_log as reference
from memory_reference.event_log import Event

CAUGHT_BY = "damage_is_not_a_torn_tail"


class EventLog(reference.EventLog):
    def events(self) -> list[Event]:
        events = []
        for number, line in enumerate(self._lines(0), start=1):
            try:
                events.append(self._decode(line))
            except ValueError:
                if number % 16 != 0:
                    raise
        return events
