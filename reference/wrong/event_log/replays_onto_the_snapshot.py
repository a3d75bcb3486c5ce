"""Starts from the snapshot and replays the whole log, so early events count twice."""

from memory_reference import event_log as reference
from memory_reference.event_log import State

CAUGHT_BY = "state_is_the_fold_of_the_events"


class EventLog(reference.EventLog):
    def _read_snapshot(self) -> tuple[int, State]:
        return 0, super()._read_snapshot()[1]
