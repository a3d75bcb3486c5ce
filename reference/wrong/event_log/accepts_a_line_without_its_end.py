"""Accepts a last line that lacks only its newline, and glues the next event to it."""

from typing import Any

from memory_reference import event_log as reference

CAUGHT_BY = "crash_at_any_point_keeps_state_consistent"


class EventLog(reference.EventLog):
    def _decode(self, line: bytes) -> dict[str, Any]:
        return super()._decode(line.removesuffix(b"\n") + b"\n")
