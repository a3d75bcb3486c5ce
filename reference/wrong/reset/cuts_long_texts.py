"""Shortens texts to 60 characters, as kata 1 did."""

from memory_reference import reset as reference

CAUGHT_BY = "recent_gives_the_latest"


class SessionMemory(reference.SessionMemory):
    def record(self, text: str) -> None:
        super().record(text[:60])
