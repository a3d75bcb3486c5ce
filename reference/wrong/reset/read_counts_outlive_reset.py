"""Counts how often each stored name is read, and keeps the counts through a reset."""

from pathlib import Path

from memory_reference import reset as reference

CAUGHT_BY = "holds_nothing_after_reset"


class SessionMemory(reference.SessionMemory):
    def __init__(self, directory: Path) -> None:
        super().__init__(directory)
        self._reads: dict[str, int] = {}

    def get(self, name: str) -> str | None:
        if name in self._values:
            self._reads[name] = self._reads.get(name, 0) + 1
        return super().get(name)
