"""Deletes a file that an empty store does not have."""

from memory_reference import reset as reference

CAUGHT_BY = "reset_empties_the_store"


class SessionMemory(reference.SessionMemory):
    def reset(self) -> None:
        self._path.unlink()
        super().reset()
