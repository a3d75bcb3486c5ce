"""Leaves the file alone, so everything is back after reopening."""

from memory_reference import reset as reference

CAUGHT_BY = "reset_empties_the_store"


class SessionMemory(reference.SessionMemory):
    def reset(self) -> None:
        self._values, self._texts = {}, []
