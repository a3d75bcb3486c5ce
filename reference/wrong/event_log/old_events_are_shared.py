"""Caches the events of a long log, and hands out those very dicts."""

from pathlib import Path

from memory_reference import event_log as reference

CAUGHT_BY = "holds_up_with_age"


class EventLog(reference.EventLog):
    def __init__(self, directory: Path, apply: reference.Apply, snapshot_every: int) -> None:
        super().__init__(directory, apply, snapshot_every)
        self._first_page: list[reference.Event] = []

    def events(self) -> list[reference.Event]:
        events = super().events()
        if len(events) > 200 and not self._first_page:
            self._first_page = events[:200]
        return self._first_page + events[len(self._first_page) :]
