"""Releases its lock with no finally, so after a change that raises, every call waits for ever."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from memory_reference import two_writers as reference

CAUGHT_BY = "a_failed_change_changes_nothing"


class SharedMemory(reference.SharedMemory):
    def __init__(self, directory: Path) -> None:
        super().__init__(directory)
        self._mutex = threading.Lock()

    @contextmanager
    def _locked(self) -> Iterator[None]:
        self._mutex.acquire()
        with super()._locked():
            yield
        self._mutex.release()
