"""Overwrites the older of two slots, though after a kill the newer one may not be durable."""

import hashlib
import json
import os
from typing import Any

from memory_reference import atomic_checkpoints as reference

CAUGHT_BY = "crash_at_any_point_keeps_state_consistent"


class Checkpointer(reference.Checkpointer):
    def _newest(self) -> tuple[int, dict[str, Any] | None]:
        slots, intact = list(self._directory.glob("slot?")), []
        for slot in slots:
            raw = slot.read_bytes()
            if hashlib.sha256(raw[32:]).digest() == raw[:32]:
                intact.append(json.loads(raw[32:]))
        if slots and not intact:
            raise ValueError("no slot is intact")
        number, state = max(intact, default=(0, None))
        return number, state

    def save(self, state: dict[str, Any]) -> None:
        number = self._newest()[0] + 1
        body = json.dumps([number, state]).encode()
        slot = self._directory / f"slot{number % 2}"
        target = slot if slot.exists() else self._draft
        self._write(target, hashlib.sha256(body).digest() + body)
        os.replace(target, slot)
        self._sync_directory()

    def load(self) -> dict[str, Any] | None:
        return self._newest()[1]
