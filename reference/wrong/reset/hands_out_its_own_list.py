"""Gives the caller the very list that holds its history."""

from memory_reference import reset as reference

CAUGHT_BY = "values_are_copied"


class SessionMemory(reference.SessionMemory):
    def recent(self) -> list[str]:
        return self._texts
