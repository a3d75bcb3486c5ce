"""Waits until there is no lock file and then makes one. Two can both find that there is none."""

import time
from collections.abc import Iterator
from contextlib import contextmanager

from memory_reference import two_writers as reference

CAUGHT_BY = "processes_lose_no_write"


class SharedMemory(reference.SharedMemory):
    @contextmanager
    def _locked(self) -> Iterator[None]:
        while self._lock.exists():
            time.sleep(0.005)
        self._lock.touch()
        try:
            yield
        finally:
            self._lock.unlink(missing_ok=True)
