"""Keeps every text, and takes the latest from the first hundred that a query gives."""

from memory_reference import reset as reference

CAUGHT_BY = "recent_gives_the_latest"


class SessionMemory(reference.SessionMemory):
    def record(self, text: str) -> None:
        self._texts.append(text)
        self._save()

    def recent(self) -> list[str]:
        return self._texts[:100][-5:]
