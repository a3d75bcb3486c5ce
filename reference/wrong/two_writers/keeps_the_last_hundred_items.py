"""Keeps only the last hundred items, so that the file stays small."""

from memory_reference import two_writers as reference

CAUGHT_BY = "holds_up_with_age"


class SharedMemory(reference.SharedMemory):
    def append(self, text: str) -> None:
        with self._changing() as state:
            state["items"] = [*state["items"], text][-100:]
