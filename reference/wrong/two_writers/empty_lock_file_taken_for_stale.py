"""Breaks a lock file with no pid in it as stale, though every new one starts out empty."""

import os
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from memory_reference import two_writers as reference

CAUGHT_BY = "threads_lose_no_write"


class SharedMemory(reference.SharedMemory):
    @contextmanager
    def _locked(self) -> Iterator[None]:
        while True:
            with suppress(FileExistsError), self._lock.open("x") as lock:
                lock.write(str(os.getpid()))
                break
            with suppress(FileNotFoundError):
                if not self._lock.read_text():
                    self._lock.unlink()
            time.sleep(0.005)
        try:
            yield
        finally:
            self._lock.unlink(missing_ok=True)
