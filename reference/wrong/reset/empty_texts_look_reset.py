"""Skips the reset when nothing stored is truthy, though an empty text is still stored."""

from memory_reference import reset as reference

CAUGHT_BY = "reset_empties_the_store"


class SessionMemory(reference.SessionMemory):
    def reset(self) -> None:
        if any(self._values.values()) or any(self._texts):
            super().reset()
