"""Replays the events that are newer than the snapshot's timestamp, though timestamps can tie."""

import contextlib
import time
from typing import Any

from memory_reference import event_log as reference
from memory_reference.event_log import State

CAUGHT_BY = "events_at_one_instant_keep_their_order"


class EventLog(reference.EventLog):
    def _encode(self, record: dict[str, Any]) -> bytes:
        return super()._encode({"at": int(time.time()), "record": record})

    def _decode(self, line: bytes) -> dict[str, Any]:
        return dict(super()._decode(line)["record"])

    def _read_snapshot(self) -> tuple[int, State]:
        if not self._snapshot.exists():
            return 0, {}
        stamp = super()._decode(self._snapshot.read_bytes())
        covered = 0
        for line in self._lines(0):
            with contextlib.suppress(ValueError):
                covered += len(line) if super()._decode(line)["at"] <= stamp["at"] else 0
        return covered, stamp["record"]["state"]
