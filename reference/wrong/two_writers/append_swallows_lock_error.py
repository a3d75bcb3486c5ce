"""Swallows the error from a busy lock in append, and the text is lost without a word."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from memory_reference import two_writers as reference

CAUGHT_BY = "threads_lose_no_write"


class SharedMemory(reference.SharedMemory):
    def __init__(self, directory: Path) -> None:
        super().__init__(directory)
        self._mutex = threading.RLock()

    def append(self, text: str) -> None:
        with suppress(BlockingIOError):
            if not self._mutex.acquire(blocking=False):
                raise BlockingIOError("the memory is locked")
            try:
                super().append(text)
            finally:
                self._mutex.release()

    @contextmanager
    def _locked(self) -> Iterator[None]:
        with self._mutex, super()._locked():
            yield
