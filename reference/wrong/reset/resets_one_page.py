"""Deletes the first page of 100 names, and never asks for the next.

Reported in mem0ai/mem0#6627.
"""

from memory_reference import reset as reference

CAUGHT_BY = "holds_up_with_age"


class SessionMemory(reference.SessionMemory):
    def reset(self) -> None:
        for name in list(self._values)[:100]:
            del self._values[name]
        self._texts = []
        self._save()
