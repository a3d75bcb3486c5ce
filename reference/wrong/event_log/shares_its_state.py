"""Hands out its own state, which the caller may change."""

from memory_reference import event_log as reference
from memory_reference.event_log import State

CAUGHT_BY = "values_are_copied"


class EventLog(reference.EventLog):
    def state(self) -> State:
        return dict(self._state)
