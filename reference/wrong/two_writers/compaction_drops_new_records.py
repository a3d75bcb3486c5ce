"""Compacts its log from a copy read under an earlier lock, so newer records are lost."""

import json
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from memory_reference import two_writers as reference

CAUGHT_BY = "threads_lose_no_write"

MAX_DEAD_RECORDS = 16


class SharedMemory(reference.SharedMemory):
    # Each line of the file is a whole state, and the last one counts.

    @contextmanager
    def _changing(self) -> Iterator[dict[str, Any]]:
        with self._locked():
            state = self._load()
            yield state
            line = json.dumps(state).encode() + b"\n"
            with self._path.open("ab") as log:
                log.write(line)
            dead = self._path.read_bytes().count(b"\n") - 1
        if dead >= MAX_DEAD_RECORDS:
            with self._locked():
                self._path.write_bytes(line)

    def _load(self) -> Any:
        if not self._path.exists():
            return super()._load()
        return json.loads(self._path.read_bytes().splitlines()[-1])
