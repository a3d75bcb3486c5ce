"""Locks and clears each part in turn, so others can see a reset half done."""

from memory_reference import two_writers as reference

CAUGHT_BY = "threads_read_no_half_write"


class SharedMemory(reference.SharedMemory):
    def reset(self) -> None:
        for part in ("items", "values", "claims"):
            with self._changing() as state:
                state[part].clear()
