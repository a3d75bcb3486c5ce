"""Has only a threading.Lock, and each process has its own."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from memory_reference import two_writers as reference

CAUGHT_BY = "processes_lose_no_write"


class SharedMemory(reference.SharedMemory):
    def __init__(self, directory: Path) -> None:
        super().__init__(directory)
        self._mutex = threading.Lock()

    @contextmanager
    def _locked(self) -> Iterator[None]:
        with self._mutex:
            yield
