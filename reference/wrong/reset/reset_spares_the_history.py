"""Resets the values and forgets that there is a history too."""

from memory_reference import reset as reference

CAUGHT_BY = "reset_empties_the_store"


class SessionMemory(reference.SessionMemory):
    def reset(self) -> None:
        self._values = {}
        self._save()
