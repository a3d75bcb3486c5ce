"""Trusts any line that parses, though a changed letter is still valid JSON."""

import json
from typing import Any

from memory_reference import event_log as reference

CAUGHT_BY = "damage_is_not_a_torn_tail"


class EventLog(reference.EventLog):
    def _encode(self, record: dict[str, Any]) -> bytes:
        return json.dumps(record).encode() + b"\n"

    def _decode(self, line: bytes) -> dict[str, Any]:
        if not line.endswith(b"\n"):
            raise ValueError("the line is torn")
        return dict(json.loads(line.decode()))
