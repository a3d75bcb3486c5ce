"""Whoever makes the lock directory holds the lock, and the rest spin until it is gone."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress

from memory_reference import two_writers as reference


class SharedMemory(reference.SharedMemory):
    @contextmanager
    def _locked(self) -> Iterator[None]:
        while True:
            with suppress(FileExistsError):
                self._lock.mkdir()
                break
        try:
            yield
        finally:
            self._lock.rmdir()
