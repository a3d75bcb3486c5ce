"""Makes its threading.Lock on first use, so two first calls can each make and take their own."""

import fcntl
import threading
from collections.abc import Iterator
from contextlib import contextmanager

from memory_reference import two_writers as reference

CAUGHT_BY = "threads_lose_no_write"


class SharedMemory(reference.SharedMemory):
    _mutex: "threading.Lock | None" = None

    @contextmanager
    def _locked(self) -> Iterator[None]:
        if self._mutex is None:
            self._mutex = threading.Lock()
        with self._mutex, self._lock.open("a") as lock:
            fcntl.lockf(lock, fcntl.LOCK_EX)  # Keeps out other processes, but not threads.
            yield
