"""Uses lockf on a file that it also opens to read. Closing any descriptor of a file drops that
lock."""

import fcntl
import json
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from memory_reference import two_writers as reference

CAUGHT_BY = "processes_lose_no_write"


class SharedMemory(reference.SharedMemory):
    def __init__(self, directory: Path) -> None:
        super().__init__(directory)
        self._mutex = threading.Lock()

    @contextmanager
    def _locked(self) -> Iterator[None]:
        with self._mutex, self._path.open("a") as lock:
            fcntl.lockf(lock, fcntl.LOCK_EX)
            yield

    def reset(self) -> None:
        with self._locked():
            self._path.write_bytes(b"")

    def _load(self) -> Any:
        return json.loads(self._path.read_bytes() or '{"items": [], "values": {}, "claims": {}}')
