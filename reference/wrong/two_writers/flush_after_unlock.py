"""Releases the lock before it closes the file, so the buffered write lands after the release."""

import json
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from memory_reference import two_writers as reference

CAUGHT_BY = "threads_lose_no_write"


class SharedMemory(reference.SharedMemory):
    @contextmanager
    def _changing(self) -> Iterator[dict[str, Any]]:
        with self._path.open("a") as file:
            with self._locked():
                state = self._load()
                yield state
                file.truncate(0)
                file.write(json.dumps(state))
            file.flush()

    def reset(self) -> None:
        with self._changing() as state:
            state.update(items=[], values={}, claims={})

    def _load(self) -> Any:
        text = self._path.read_bytes() if self._path.exists() else b""
        return json.loads(text or '{"items": [], "values": {}, "claims": {}}')
