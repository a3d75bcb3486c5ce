"""Takes a snapshot half as often as it was asked to."""

from pathlib import Path

from memory_reference import event_log as reference
from memory_reference.event_log import Apply

CAUGHT_BY = "reopening_replays_little"


class EventLog(reference.EventLog):
    def __init__(self, directory: Path, apply: Apply, snapshot_every: int) -> None:
        super().__init__(directory, apply, 2 * snapshot_every)
