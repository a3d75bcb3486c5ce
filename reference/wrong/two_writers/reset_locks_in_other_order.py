"""Takes its two locks in one order to reset and in the other for all else, which can deadlock."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from memory_reference import two_writers as reference

CAUGHT_BY = "threads_lose_no_write"


class SharedMemory(reference.SharedMemory):
    def __init__(self, directory: Path) -> None:
        super().__init__(directory)
        self._mutex = threading.Lock()

    def reset(self) -> None:
        with super()._locked(), self._mutex:
            self._path.unlink(missing_ok=True)

    @contextmanager
    def _locked(self) -> Iterator[None]:
        with self._mutex, super()._locked():
            yield
