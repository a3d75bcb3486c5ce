"""Sorts items by a time taken before the lock, so a slow append lands before one already seen."""

import time

from memory_reference import two_writers as reference

CAUGHT_BY = "threads_read_no_half_write"


class SharedMemory(reference.SharedMemory):
    def append(self, text: str) -> None:
        now = time.time_ns()
        with self._changing() as state:
            state["items"].append([now, text])

    def items(self) -> list[str]:
        with self._locked():
            return [text for _, text in sorted(self._load()["items"], key=lambda it: it[0])]
