"""Tidies away a leftover draft in the constructor, without the lock, though it may be in use."""

import json
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from memory_reference import two_writers as reference

CAUGHT_BY = "processes_open_at_any_moment"


class SharedMemory(reference.SharedMemory):
    def __init__(self, directory: Path) -> None:
        super().__init__(directory)
        self._draft = directory / "draft"
        self._draft.unlink(missing_ok=True)

    @contextmanager
    def _changing(self) -> Iterator[dict[str, Any]]:
        with self._locked():
            state = self._load()
            yield state
            self._draft.write_text(json.dumps(state))
            self._draft.replace(self._path)
