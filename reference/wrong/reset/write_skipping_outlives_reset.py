"""Skips a write that repeats the last one, even if a reset came between them."""

from memory_reference import reset as reference

CAUGHT_BY = "works_like_new_after_reset"


class SessionMemory(reference.SessionMemory):
    _last_write: int | None = None

    def set(self, name: str, value: str) -> None:
        if self._last_write != hash((name, value)):
            super().set(name, value)
            self._last_write = hash((name, value))
