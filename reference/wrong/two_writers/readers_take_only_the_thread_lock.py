"""Takes the file lock only to write, so a reader in another process can find the file half
written."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from memory_reference import two_writers as reference

CAUGHT_BY = "processes_read_no_half_write"


class SharedMemory(reference.SharedMemory):
    def __init__(self, directory: Path) -> None:
        super().__init__(directory)
        self._mutex = threading.Lock()

    def items(self) -> list[str]:
        with self._mutex:
            return list(self._load()["items"])

    def get(self, key: str) -> Any:
        with self._mutex:
            return self._load()["values"].get(key)

    @contextmanager
    def _locked(self) -> Iterator[None]:
        with self._mutex, super()._locked():
            yield
