"""Ignores a torn tail when reading, but leaves it there for the next event to land on.

Reported in Tracer-Cloud/opensre#6356.
"""

import contextlib
from pathlib import Path

from memory_reference import event_log as reference
from memory_reference.event_log import Event

CAUGHT_BY = "crash_at_any_point_keeps_state_consistent"


class EventLog(reference.EventLog):
    def _repair(self) -> None:
        super()._repair()
        self._end = self._log.stat().st_size

    def _write(self, path: Path, start: int, data: bytes) -> None:
        keep = path == self._log and path.exists()
        super()._write(path, path.stat().st_size if keep else start, data)

    def events(self) -> list[Event]:
        events = []
        with contextlib.suppress(ValueError):
            for line in self._lines(0):
                events.append(self._decode(line))
        if len(events) < len(self._lines(0)) - 1:
            raise ValueError("the event log is damaged")
        return events
