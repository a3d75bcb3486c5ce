"""Adds a sequence number to the event itself, over any field of that name."""

from typing import Any

from memory_reference import event_log as reference

CAUGHT_BY = "events_come_back_verbatim"


class EventLog(reference.EventLog):
    def _encode(self, record: dict[str, Any]) -> bytes:
        return super()._encode({**record, "seq": self._since_snapshot})

    def _decode(self, line: bytes) -> dict[str, Any]:
        return {key: value for key, value in super()._decode(line).items() if key != "seq"}
