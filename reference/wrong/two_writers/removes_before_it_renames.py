"""Lets readers go without a lock since it saves by renaming, but removes the old file first."""

import json
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from memory_reference import two_writers as reference

CAUGHT_BY = "threads_read_no_half_write"


class SharedMemory(reference.SharedMemory):
    def items(self) -> list[str]:
        return list(self._load()["items"])

    def get(self, key: str) -> Any:
        return self._load()["values"].get(key)

    @contextmanager
    def _changing(self) -> Iterator[dict[str, Any]]:
        draft = self._path.with_suffix(".draft")
        with self._locked():
            state = self._load()
            yield state
            draft.write_text(json.dumps(state))
            self._path.unlink(missing_ok=True)
            draft.rename(self._path)
