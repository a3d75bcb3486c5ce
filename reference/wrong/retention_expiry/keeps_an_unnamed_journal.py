"""Journals each put in a temporary file, which has no name and which a purge leaves alone."""

from collections.abc import Callable
from pathlib import Path
from tempfile import TemporaryFile

from memory_reference import retention_expiry as reference

CAUGHT_BY = "purge_erases_the_files"


class ExpiringStore(reference.ExpiringStore):
    def __init__(self, directory: Path, clock: Callable[[], float]) -> None:
        super().__init__(directory, clock)
        self._journal = TemporaryFile(dir=directory)  # noqa: SIM115

    def put(self, key: str, value: str, ttl: float) -> None:
        super().put(key, value, ttl)
        self._journal.write(value.encode())
        self._journal.flush()

    def close(self) -> None:
        self._journal.close()
