"""Whoever creates the lock file with O_EXCL holds the lock, and the rest sleep and retry."""

import os
import time
from collections.abc import Iterator
from contextlib import contextmanager

from memory_reference import two_writers as reference


class SharedMemory(reference.SharedMemory):
    @contextmanager
    def _locked(self) -> Iterator[None]:
        while True:
            try:
                os.close(os.open(self._lock, os.O_CREAT | os.O_EXCL | os.O_WRONLY, 0o644))
                break
            except FileExistsError:
                time.sleep(0.005)
        try:
            yield
        finally:
            self._lock.unlink()
