"""Reads its log in segments of 32 events, and reports damage only in the last of them."""

from memory_reference import event_log as reference
from memory_reference.event_log import Event

CAUGHT_BY = "damage_is_not_a_torn_tail"


class EventLog(reference.EventLog):
    def events(self) -> list[Event]:
        lines = self._lines(0)
        events = []
        for number, line in enumerate(lines):
            try:
                events.append(self._decode(line))
            except ValueError:
                if number // 32 == (len(lines) - 1) // 32:
                    raise
        return events
