"""Drops an event on which apply raises, and tells nobody."""

import contextlib

from memory_reference import event_log as reference
from memory_reference.event_log import Event

CAUGHT_BY = "rejected_events_are_not_logged"


class EventLog(reference.EventLog):
    def append(self, event: Event) -> None:
        with contextlib.suppress(LookupError, ValueError):
            super().append(event)
