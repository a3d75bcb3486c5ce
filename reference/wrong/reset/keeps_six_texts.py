"""Cuts the list to five before it adds the new text, and so keeps six."""

from memory_reference import reset as reference

CAUGHT_BY = "recent_gives_the_last_five"


class SessionMemory(reference.SessionMemory):
    def record(self, text: str) -> None:
        self._texts = [*self._texts[-5:], text]
        self._save()
