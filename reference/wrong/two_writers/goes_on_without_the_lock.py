"""Tries for the lock for a third of a second, and then goes on without it."""

import time
from collections.abc import Iterator
from contextlib import contextmanager

from memory_reference import two_writers as reference

CAUGHT_BY = "processes_wait_their_turn"


class SharedMemory(reference.SharedMemory):
    @contextmanager
    def _locked(self) -> Iterator[None]:
        deadline = time.monotonic() + 0.3
        is_mine = False
        while not is_mine and time.monotonic() < deadline:
            try:
                self._lock.mkdir()
                is_mine = True
            except FileExistsError:
                time.sleep(0.005)
        try:
            yield
        finally:
            if is_mine:
                self._lock.rmdir()
