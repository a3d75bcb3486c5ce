"""Takes no lock to read, so a reader can find the file empty while a writer rewrites it."""

from typing import Any

from memory_reference import two_writers as reference

CAUGHT_BY = "threads_read_no_half_write"


class SharedMemory(reference.SharedMemory):
    def items(self) -> list[str]:
        return list(self._load()["items"])

    def get(self, key: str) -> Any:
        return self._load()["values"].get(key)
