"""Overwrites its snapshot in place, and cannot open with a torn one."""

from memory_reference import event_log as reference
from memory_reference.event_log import State

CAUGHT_BY = "crash_at_any_point_keeps_state_consistent"


class EventLog(reference.EventLog):
    def _write_snapshot(self) -> None:
        self._write(self._snapshot, 0, self._encode({"end": self._end, "state": self._state}))

    def _read_snapshot(self) -> tuple[int, State]:
        if not self._snapshot.exists():
            return 0, {}
        snapshot = self._decode(self._snapshot.read_bytes())
        return snapshot["end"], snapshot["state"]
