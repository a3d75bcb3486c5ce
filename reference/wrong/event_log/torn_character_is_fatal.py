"""Decodes the whole log as text first, which raises when a tear splits a character."""

import json
import zlib
from typing import Any

from memory_reference import event_log as reference

CAUGHT_BY = "crash_at_any_point_keeps_state_consistent"


class EventLog(reference.EventLog):
    def _encode(self, record: dict[str, Any]) -> bytes:
        body = json.dumps(record, ensure_ascii=False).encode() + b"\n"
        return b"%08x " % zlib.crc32(body) + body

    def _lines(self, start: int) -> list[bytes]:
        return [line.decode().encode() for line in super()._lines(start)]
