"""Snapshots only when the count is hit exactly, so after a crash at that point it never does."""

from pathlib import Path

from memory_reference import event_log as reference
from memory_reference.event_log import Apply

CAUGHT_BY = "reopening_replays_little"


class EventLog(reference.EventLog):
    def __init__(self, directory: Path, apply: Apply, snapshot_every: int) -> None:
        self._opened = False
        super().__init__(directory, apply, snapshot_every)
        self._opened = True

    def _snapshot_if_due(self) -> None:
        if self._opened and self._since_snapshot == self._snapshot_every:
            super()._snapshot_if_due()
