"""Verifies checksums when replaying, and not for the events that a snapshot covers."""

import json

from memory_reference import event_log as reference
from memory_reference.event_log import Event

CAUGHT_BY = "damage_is_not_a_torn_tail"


class EventLog(reference.EventLog):
    def events(self) -> list[Event]:
        return [json.loads(line.partition(b" ")[2]) for line in self._lines(0)]
