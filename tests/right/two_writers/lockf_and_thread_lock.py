"""A lockf lock belongs to the whole process, so a mutex per directory goes around it."""

import fcntl
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from memory_reference import two_writers as reference

MUTEXES: dict[Path, threading.Lock] = {}


class SharedMemory(reference.SharedMemory):
    def __init__(self, directory: Path) -> None:
        super().__init__(directory)
        self._mutex = MUTEXES.setdefault(directory.resolve(), threading.Lock())

    @contextmanager
    def _locked(self) -> Iterator[None]:
        # Closing any descriptor of the file drops the lock, so open and close inside the mutex.
        with self._mutex, self._lock.open("a") as lock:
            fcntl.lockf(lock, fcntl.LOCK_EX)
            yield
