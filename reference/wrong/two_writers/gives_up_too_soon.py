"""Waits only a quarter of a second for another thread, and then raises."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from memory_reference import two_writers as reference

CAUGHT_BY = "threads_wait_their_turn"


class SharedMemory(reference.SharedMemory):
    def __init__(self, directory: Path) -> None:
        super().__init__(directory)
        self._mutex = threading.Lock()

    @contextmanager
    def _locked(self) -> Iterator[None]:
        if not self._mutex.acquire(timeout=0.25):
            raise TimeoutError("the memory is locked")
        try:
            with super()._locked():
                yield
        finally:
            self._mutex.release()
