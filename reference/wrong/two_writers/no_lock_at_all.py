"""Reads, changes and saves with no lock, so the second save wipes out the first."""

from collections.abc import Iterator
from contextlib import contextmanager

from memory_reference import two_writers as reference

CAUGHT_BY = "threads_lose_no_write"


class SharedMemory(reference.SharedMemory):
    @contextmanager
    def _locked(self) -> Iterator[None]:
        yield
