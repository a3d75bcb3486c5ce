"""Leaves a damaged event out of the history without a word."""

import contextlib

from memory_reference import event_log as reference
from memory_reference.event_log import Event

CAUGHT_BY = "damage_is_not_a_torn_tail"


class EventLog(reference.EventLog):
    def events(self) -> list[Event]:
        events = []
        for line in self._lines(0):
            with contextlib.suppress(ValueError):
                events.append(self._decode(line))
        return events
