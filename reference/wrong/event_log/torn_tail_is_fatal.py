"""Takes a torn last line for damage, and never opens again."""

from memory_reference import event_log as reference

CAUGHT_BY = "crash_at_any_point_keeps_state_consistent"


class EventLog(reference.EventLog):
    def _replay(self) -> None:
        for line in self._lines(self._end):
            self._advance(self._apply(self._state, self._decode(line)), line)
