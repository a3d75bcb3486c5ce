"""Locks the state file and then replaces it, so a waiter gets the lock of a file that is gone."""

import json
import uuid
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from memory_reference import two_writers as reference

CAUGHT_BY = "processes_lose_no_write"


class SharedMemory(reference.SharedMemory):
    def __init__(self, directory: Path) -> None:
        super().__init__(directory)
        self._lock = self._path

    def reset(self) -> None:
        with self._changing() as state:
            state.update(items=[], values={}, claims={})

    @contextmanager
    def _changing(self) -> Iterator[dict[str, Any]]:
        draft = self._path.with_name(uuid.uuid4().hex)
        with self._locked():
            state = self._load()
            yield state
            draft.write_text(json.dumps(state))
            draft.replace(self._path)

    def _load(self) -> Any:
        return json.loads(self._path.read_bytes() or '{"items": [], "values": {}, "claims": {}}')
