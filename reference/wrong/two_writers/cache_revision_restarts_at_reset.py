"""Starts counting revisions again at a reset, so another instance can take its old cache for
new."""

from collections.abc import Iterator
from contextlib import contextmanager
from copy import deepcopy
from pathlib import Path
from typing import Any

from memory_reference import two_writers as reference

CAUGHT_BY = "processes_see_each_others_writes"


class SharedMemory(reference.SharedMemory):
    def __init__(self, directory: Path) -> None:
        super().__init__(directory)
        self._counter = directory / "revision"
        self._cache: dict[int, Any] = {}

    def reset(self) -> None:
        with self._locked():
            self._path.unlink(missing_ok=True)
            self._counter.unlink(missing_ok=True)
            self._cache = {}

    @contextmanager
    def _changing(self) -> Iterator[dict[str, Any]]:
        with super()._changing() as state:
            yield state
            revision = self._revision() + 1
            self._counter.write_text(str(revision))
            self._cache = {revision: deepcopy(state)}

    def _revision(self) -> int:
        return int(self._counter.read_text()) if self._counter.exists() else 0

    def _load(self) -> Any:
        revision = self._revision()
        if revision not in self._cache:
            self._cache = {revision: super()._load()}
        return deepcopy(self._cache[revision])
