"""The lock file is unlinked on release, so a waiter checks that it locked the current inode."""

import fcntl
import os
from collections.abc import Iterator
from contextlib import contextmanager
from typing import TextIO

from memory_reference import two_writers as reference


class SharedMemory(reference.SharedMemory):
    @contextmanager
    def _locked(self) -> Iterator[None]:
        while True:
            with self._lock.open("a") as lock:
                fcntl.flock(lock, fcntl.LOCK_EX)
                if self._is_current(lock):
                    try:
                        yield
                    finally:
                        self._lock.unlink()
                    return

    def _is_current(self, lock: TextIO) -> bool:
        try:
            return os.path.samestat(os.fstat(lock.fileno()), self._lock.stat())
        except FileNotFoundError:
            return False
