"""Writes text unescaped and reads it with str.splitlines, which also splits at U+2028.

Reported in huggingface/tau#354.
"""

import json
import zlib
from typing import Any

from memory_reference import event_log as reference

CAUGHT_BY = "events_come_back_verbatim"


class EventLog(reference.EventLog):
    def _encode(self, record: dict[str, Any]) -> bytes:
        body = json.dumps(record, ensure_ascii=False).encode() + b"\n"
        return b"%08x " % zlib.crc32(body) + body

    def _lines(self, start: int) -> list[bytes]:
        text = b"".join(super()._lines(start)).decode(errors="replace")
        return [line.encode() for line in text.splitlines(keepends=True)]
