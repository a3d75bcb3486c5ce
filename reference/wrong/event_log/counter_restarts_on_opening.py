"""Counts towards the next snapshot from zero on each opening, so short runs never take one."""

from memory_reference import event_log as reference

CAUGHT_BY = "reopening_replays_little"


class EventLog(reference.EventLog):
    def _replay(self) -> None:
        super()._replay()
        self._since_snapshot = 0
