"""Erases the file, but keeps the old contents in the object for an undo."""

from memory_reference import reset as reference

CAUGHT_BY = "holds_nothing_after_reset"


class SessionMemory(reference.SessionMemory):
    def reset(self) -> None:
        self._undo = (self._values, self._texts)
        super().reset()
