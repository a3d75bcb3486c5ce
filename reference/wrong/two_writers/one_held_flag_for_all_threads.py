"""Makes its lock reentrant with a flag on the instance, so another thread takes the lock for its
own."""

from collections.abc import Iterator
from contextlib import contextmanager

from memory_reference import two_writers as reference

CAUGHT_BY = "threads_lose_no_write"


class SharedMemory(reference.SharedMemory):
    _is_held = False

    @contextmanager
    def _locked(self) -> Iterator[None]:
        if self._is_held:
            yield
            return
        with super()._locked():
            self._is_held = True
            try:
                yield
            finally:
                self._is_held = False
