"""Clears the items and the values, and forgets the claims."""

from memory_reference import two_writers as reference

CAUGHT_BY = "reset_clears_everything"


class SharedMemory(reference.SharedMemory):
    def reset(self) -> None:
        with self._changing() as state:
            state.update(items=[], values={})
