"""Gives None for a stored ""."""

from memory_reference import reset as reference

CAUGHT_BY = "reads_back_what_was_set"


class SessionMemory(reference.SessionMemory):
    def get(self, name: str) -> str | None:
        return super().get(name) or None
