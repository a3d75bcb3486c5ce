"""Stops recording after five texts."""

from memory_reference import reset as reference

CAUGHT_BY = "recent_gives_the_latest"


class SessionMemory(reference.SessionMemory):
    def record(self, text: str) -> None:
        if len(self._texts) < 5:
            super().record(text)
