"""Treats its items as lines, so a text with a line break comes back as two."""

from memory_reference import two_writers as reference

CAUGHT_BY = "any_text_survives"


class SharedMemory(reference.SharedMemory):
    def append(self, text: str) -> None:
        with self._changing() as state:
            state["items"] += text.split("\n")
