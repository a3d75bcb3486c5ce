"""Replays on opening, and again for state()."""

import functools

from memory_reference import event_log as reference
from memory_reference.event_log import State

CAUGHT_BY = "reopening_replays_little"


class EventLog(reference.EventLog):
    def state(self) -> State:
        end, state = self._read_snapshot()
        return functools.reduce(self._apply, map(self._decode, self._lines(end)), state)
