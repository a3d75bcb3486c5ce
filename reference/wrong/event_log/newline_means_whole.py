"""Takes any line that ends in a newline for whole, though the end of a write can land alone."""

from memory_reference import event_log as reference

CAUGHT_BY = "crash_at_any_point_keeps_state_consistent"


class EventLog(reference.EventLog):
    def _replay(self) -> None:
        for line in self._lines(self._end):
            if line.endswith(b"\n"):
                self._advance(self._apply(self._state, self._decode(line)), line)
