"""Breaks a lock that is half a second old as stale, though the process with it may only be slow."""

import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from memory_reference import two_writers as reference

CAUGHT_BY = "processes_wait_their_turn"


class SharedMemory(reference.SharedMemory):
    def __init__(self, directory: Path) -> None:
        super().__init__(directory)
        self._mutex = threading.Lock()

    @contextmanager
    def _locked(self) -> Iterator[None]:
        with self._mutex:
            while True:
                with suppress(FileExistsError):
                    self._lock.touch(exist_ok=False)
                    break
                with suppress(FileNotFoundError):
                    if time.time() - self._lock.stat().st_mtime > 0.5:
                        self._lock.unlink()
                time.sleep(0.005)
            try:
                yield
            finally:
                self._lock.unlink(missing_ok=True)
