"""Keeps a handle for each thread, but makes it only in the constructor, so other threads have
none."""

import threading
from pathlib import Path
from typing import Any

from memory_reference import two_writers as reference

CAUGHT_BY = "threads_lose_no_write"


class SharedMemory(reference.SharedMemory):
    def __init__(self, directory: Path) -> None:
        super().__init__(directory)
        self._local = threading.local()
        self._local.file = self._path

    def _load(self) -> Any:
        if not self._local.file.exists():
            return {"items": [], "values": {}, "claims": {}}
        return super()._load()
